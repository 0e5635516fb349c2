import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { isRecord } from '../../base/json/json.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EntryFormat } from './entry-format.ts';

export const tomlFormat: EntryFormat = {
  read(file, text, [section, name]) {
    const servers = getStaticTOMLValue(parse(file, text))[section];
    return isRecord(servers) ? servers[name] : undefined;
  },

  write(file, text, key, entry) {
    const rest = this.remove(file, text, key);
    const lineBreak = text.includes('\r\n') ? '\r\n' : '\n';
    const lines = [...(rest ? [''] : []), `[${key.join('.')}]`, ...assignments(entry), ''];
    const written = rest + lines.join(lineBreak);
    try {
      parseTOML(written.replace(/^\uFEFF/, ' '));
    } catch {
      throw writtenInline(file, key[0]);
    }
    return written;
  },

  remove(file, text, key) {
    const ownTables = parse(file, text).body[0].body.filter(
      (node) => node.type === 'TOMLTable' && key.every((step, index) => node.resolvedKey[index] === step),
    );
    const rest = ownTables.reduceRight(
      (remaining, { range: [start, end] }) =>
        remaining.slice(0, start).replace(/\r?\n$/, '') + keepLinesApart(remaining, start, end),
      text,
    );
    if (this.read(file, rest, key) !== undefined) throw writtenInline(file, key.join('.'));
    return rest;
  },
};

/**
 * Returns the text after a removed table, without its first line break unless that would join two
 * lines.
 */
function keepLinesApart(text: string, start: number, end: number): string {
  const after = text.slice(end);
  const hadBlankLineBefore = /(^|\n\r?\n)$/.test(text.slice(0, start).slice(-3));
  return hadBlankLineBefore || /^\r?\n$/.test(after) ? after.replace(/^\r?\n/, '') : after;
}

function parse(file: string, text: string): AST.TOMLProgram {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '));
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    // The parser reports a missing value at the next token, which may be on a later line.
    const isMissing = error.message.startsWith('Unspecified');
    const line = isMissing ? lineAt(text, text.slice(0, error.index).trimEnd().length) : error.lineNumber;
    const hint = 'Correct the file; it has not been changed.';
    throw new ToolError('INVALID_ARGUMENT', `${file}, line ${line}: ${error.message}.`, hint);
  }
}

function assignments(table: Record<string, unknown>): string[] {
  return Object.entries(table).flatMap(([key, value]) => {
    if (value === undefined) return [];
    // JSON's syntax for strings, numbers, booleans and arrays of them is also valid TOML.
    return `${key} = ${isRecord(value) ? `{ ${assignments(value).join(', ')} }` : JSON.stringify(value)}`;
  });
}

function writtenInline(file: string, key: string): ToolError {
  return new ToolError(
    'UNSUPPORTED',
    `${file} sets ${key} inline, where it cannot be edited safely. The file has not been changed.`,
    'Edit it by hand; "sightline config codex" prints the entry.',
  );
}
