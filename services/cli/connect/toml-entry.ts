import { isDeepStrictEqual } from 'node:util';
import { type AST, getStaticTOMLValue, ParseError } from 'toml-eslint-parser';
import { isRecord } from '../../base/json/json.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EntryFormat } from './entry-format.ts';
import { assignment, editToml, parseToml, removeToml } from './toml-edit.ts';

export const tomlFormat: EntryFormat = {
  read(file, text, [section, name]) {
    const servers = getStaticTOMLValue(parse(file, text))[section];
    // The copy has plain objects only, so it can be compared with an entry.
    return isRecord(servers) ? structuredClone(servers[name]) : undefined;
  },

  write(file, text, key, entry) {
    const old = this.read(file, text, key);
    try {
      const written = old === undefined ? withTable(text, key, entry) : editToml(text, key, old, entry);
      if (isDeepStrictEqual(this.read(file, written, key), entry)) return written;
    } catch (error) {
      if (!(error instanceof ParseError || error instanceof ToolError)) throw error;
    }
    throw new ToolError(
      'UNSUPPORTED',
      `${file} sets ${key[0]} inline, where it cannot be edited safely. The file has not been changed.`,
      'Edit it by hand; "sightline config codex" prints the entry.',
    );
  },

  remove(file, text, key) {
    parse(file, text);
    return removeToml(text, key);
  },
};

function withTable(text: string, key: string[], entry: Record<string, unknown>): string {
  const assignments = Object.entries(entry).map(([name, value]) => assignment([name], value));
  const lines = [...(text ? [''] : []), `[${key.join('.')}]`, ...assignments, ''];
  return text + lines.join(text.includes('\r\n') ? '\r\n' : '\n');
}

function parse(file: string, text: string): AST.TOMLProgram {
  try {
    return parseToml(text);
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    // The parser reports a missing value at the next token, which may be on a later line.
    const isMissing = error.message.startsWith('Unspecified');
    const line = isMissing ? lineAt(text, text.slice(0, error.index).trimEnd().length) : error.lineNumber;
    const hint = 'Correct the file; it has not been changed.';
    throw new ToolError('INVALID_ARGUMENT', `${file}, line ${line}: ${error.message}.`, hint);
  }
}
