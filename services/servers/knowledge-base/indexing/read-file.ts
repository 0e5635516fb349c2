import { createHash } from 'node:crypto';
import { closeSync, constants, fstatSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  holdsPrivateKey,
  looksMinified,
  MAX_FILE_BYTES,
  type SkipCause,
} from '../../../data/project/skips.ts';
import { searchTerms } from '../../../data/store/terms.ts';
import { chunkFile } from '../chunking/chunk-file.ts';
import { grammarOf, isMarkdown } from '../chunking/languages.ts';
import { documentType, isProse } from '../files/document-type.ts';
import { maskSource } from '../files/mask-source.ts';
import { importedModules } from '../files/modules.ts';
import { CHUNKER_VERSION, type ChunkRow, type FileRow } from './rows.ts';

export interface FileRequest {
  source: string;
  /** The hash of the version that is already indexed. */
  hash?: string;
  maskSecrets: boolean;
}

export type FileOutcome = { source: string } & (
  | { kind: 'unchanged' }
  | { kind: 'empty' }
  | { kind: 'skipped'; cause: SkipCause }
  | { kind: 'parsed'; file: FileRow; chunks: ChunkRow[] }
);

const utf8 = new TextDecoder('utf-8', { fatal: true });

export async function readSourceFile(
  root: string,
  { source, hash: known, maskSecrets }: FileRequest,
): Promise<FileOutcome> {
  const skip = (cause: SkipCause): FileOutcome => ({ source, kind: 'skipped', cause });
  const bytes = readBytes(join(root, source));
  if (typeof bytes === 'string') return skip(bytes);
  const hash = digest(`${CHUNKER_VERSION} ${String(maskSecrets)}`, bytes);
  if (hash === known) return { source, kind: 'unchanged' };

  const isCode = grammarOf(source) !== undefined;
  if (!isCode && !isProse(source) && bytes.includes(0)) return skip('binary');
  let text: string;
  try {
    text = utf8.decode(bytes);
  } catch {
    return skip('notUtf8');
  }
  if (text.slice(0, 100).includes('\0')) return skip('binary');
  if (holdsPrivateKey(text)) return skip('secret');
  const lines = (maskSecrets ? maskSource(source, text, isCode) : text).split(/\r\n?|\n/);
  if (!isProse(source) && looksMinified(lines)) return skip('minified');
  return text.trim()
    ? { source, kind: 'parsed', ...(await toRows(source, hash, lines)) }
    : { source, kind: 'empty' };
}

/** The walk saw a small plain file, but it may have been swapped for something else since. */
function readBytes(path: string): Buffer | 'huge' | 'unreadable' {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    return fstatSync(descriptor).size > MAX_FILE_BYTES ? 'huge' : readFileSync(descriptor);
  } catch {
    return 'unreadable';
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

async function toRows(
  source: string,
  hash: string,
  lines: string[],
): Promise<{ file: FileRow; chunks: ChunkRow[] }> {
  const { chunks, classes } = await chunkFile(source, lines);
  const type = documentType(source);
  const pathTerms = searchTerms(source.replace(/(?<=\w)\.\w+$/, ''));
  const repeats = new Map<string, number>();

  const rows = chunks.map(({ scope, symbols, content, startLine, endLine }, ordinal): ChunkRow => {
    const repeat = repeats.get(content) ?? 0;
    repeats.set(content, repeat + 1);
    const nameTerms = searchTerms([...new Set([...scope, ...symbols])].join(' '));
    return {
      id: digest(`${source}\0${repeat}`, content),
      source,
      type,
      ordinal,
      startLine,
      endLine,
      name: scope.join(isMarkdown(source) ? ' > ' : '.') || symbols.slice(0, 3).join(', '),
      symbols: symbols.join('\n'),
      content,
      fileHash: hash,
      terms: `${pathTerms} ${nameTerms} ${searchTerms(content)}`,
      nameTerms,
    };
  });
  return {
    chunks: rows,
    file: {
      id: source,
      type,
      hash,
      chunks: rows.length,
      classes: classes.length > 0 ? JSON.stringify(classes) : '',
      imports: type === 'src' ? importedModules(source, lines.join('\n')).join('\n') : '',
      pathTerms,
    },
  };
}

function digest(salt: string, content: string | Buffer): string {
  return createHash('sha256').update(`${salt}\0`).update(content).digest('hex').slice(0, 16);
}
