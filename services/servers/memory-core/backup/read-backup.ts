import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { isRecord, isTooDeep, tryParseJson } from '../../../base/json/json.ts';
import { decodeText } from '../../../base/json/jsonc.ts';
import { plural } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Kind, Rows } from '../tables.ts';

const MAX_LINE_BYTES = 8 * 1024 * 1024;
/** An import is one commit, so all its text is held at once. Vectors are dropped, and do not count. */
const MAX_TEXT_CHARACTERS = 256 * 1024 * 1024;
const MAX_REPORTED = 5;

export interface Backup {
  kind: Kind;
  rows: Rows[Kind][];
}

/** Reads a whole backup, or throws with the numbers of its bad lines. */
export async function readBackup(
  path: string,
  makeRow: (kind: Kind, record: unknown) => Rows[Kind],
  signal: AbortSignal,
): Promise<Backup> {
  requireBackupFile(path);
  const rows = new Map<string, Rows[Kind]>();
  const problems: string[] = [];
  let kind: Kind | undefined;
  let characters = 0;

  for await (const { number, bytes } of linesOf(path, signal)) {
    const line = decodeText(`${path}, line ${number},`, bytes).trim();
    if (!line) continue;
    try {
      const record = recordIn(line);
      kind ??= kindOf(record) ?? kindByName(path);
      if ((kindOf(record) ?? kind) !== kind)
        throw new Error(`the lines before it are ${kind}, and it is not.`);
      const row = makeRow(kind, record);
      rows.set(row.id, row);
      characters += row.terms.length + row.extra.length;
    } catch (error) {
      if (problems.push(`line ${number}: ${ToolError.from(error).message}`) > MAX_REPORTED) break;
    }
    if (characters > MAX_TEXT_CHARACTERS) throw tooLarge(`${path} holds over 256 MB of text.`);
  }

  if (problems.length === 0) return { kind: kind ?? kindByName(path), rows: [...rows.values()] };
  const count =
    problems.length > MAX_REPORTED ? `over ${MAX_REPORTED} bad lines` : plural(problems.length, 'bad line');
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${path} has ${count}, so nothing was imported. ${problems.slice(0, MAX_REPORTED).join(' ')}`,
    'Each line must be one JSON object with id, metadata and document. Correct or remove the bad ones.',
  );
}

function requireBackupFile(path: string): void {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) {
    const problem = stats ? `${path} is not a file.` : `There is no file ${path}.`;
    throw new ToolError(
      'NOT_FOUND',
      problem,
      'Name a memory-backup or summaries-backup file, relative to the project.',
    );
  }
  if (basename(path).startsWith('graph-backup')) {
    throw new ToolError(
      'UNSUPPORTED',
      `${path} is a backup of a graph.`,
      'Import the memories and summaries; the graph follows from them.',
    );
  }
}

function recordIn(line: string): Record<string, unknown> {
  if (line.startsWith('[')) throw new Error('it starts a JSON array, and a backup has one object a line.');
  const value = tryParseJson(line);
  if (!isRecord(value))
    throw new Error(value === undefined ? 'it is not valid JSON.' : 'it is not a JSON object.');
  // The embedding is dropped, because it may come from another model.
  const { embedding, ...record } = value;
  if (isTooDeep(record)) throw new Error('it is nested too deeply.');
  return record;
}

/**
 * Detects a record's kind from its fields. Neo.mjs uses only the file name, which fails for a
 * renamed file.
 */
function kindOf({ id, metadata }: Record<string, unknown>): Kind | undefined {
  if (!isRecord(metadata)) return undefined;
  if ('prompt' in metadata || 'response' in metadata || metadata.type === 'agent-interaction')
    return 'memories';
  return 'memoryCount' in metadata || (typeof id === 'string' && id.startsWith('summary_'))
    ? 'summaries'
    : undefined;
}

function kindByName(path: string): Kind {
  return basename(path).startsWith('memory-backup') ? 'memories' : 'summaries';
}

/**
 * Splits lines without `readline`, which has no length limit and, in newer Node versions, also
 * splits at U+2028, which JSON allows inside a string.
 */
async function* linesOf(
  path: string,
  signal: AbortSignal,
): AsyncGenerator<{ number: number; bytes: Buffer }> {
  let number = 0;
  let rest = '';
  for await (const chunk of createReadStream(path, { encoding: 'latin1', signal }) as AsyncIterable<string>) {
    const lines = (rest + chunk).split(/\r{0,2}\n|\r(?=\{)/);
    rest = lines.pop() ?? '';
    for (const line of lines) yield { number: ++number, bytes: Buffer.from(line, 'latin1') };
    if (rest.length > MAX_LINE_BYTES) throw tooLarge(`${path}, line ${number + 1}, is longer than 8 MB.`);
  }
  yield { number: number + 1, bytes: Buffer.from(rest, 'latin1') };
}

function tooLarge(problem: string): ToolError {
  return new ToolError('TOO_LARGE', `${problem} Nothing was imported.`, 'Split it into smaller parts.');
}
