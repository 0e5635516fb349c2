import { createHash } from 'node:crypto';
import type { Collection } from '../../../data/store/collection.ts';
import type { CollectionSpec } from '../../../data/store/spec.ts';
import type { Storage } from '../../../data/store/storage.ts';
import { CHUNKER_VERSION, type ChunkRow, type FileRow } from './rows.ts';

export const OWNER = 'knowledge-base';

/**
 * One project's index. Each project has its own tables, so that other projects do not affect its
 * BM25 weights.
 */
export interface Tables {
  chunks: Collection<ChunkRow>;
  files: Collection<FileRow>;
}

const CHUNKS: Omit<CollectionSpec<ChunkRow>, 'name'> = {
  owner: OWNER,
  version: 1,
  columns: {
    id: 'text',
    source: 'text',
    type: 'text',
    ordinal: 'number',
    startLine: 'number',
    endLine: 'number',
    name: 'text',
    symbols: 'text',
    content: 'text',
    fileHash: 'text',
    terms: 'text',
    nameTerms: 'text',
  },
  fullText: ['terms', 'nameTerms'],
  // The id already covers the file and the text, so the digest leaves them out.
  embed: {
    text: embeddedText,
    filters: ['type'],
    digest: ({ type, name }) => `${CHUNKER_VERSION} ${type} ${name}`,
  },
};

const FILES: Omit<CollectionSpec<FileRow>, 'name'> = {
  owner: OWNER,
  version: 1,
  columns: {
    id: 'text',
    type: 'text',
    hash: 'text',
    chunks: 'number',
    classes: 'text',
    imports: 'text',
    pathTerms: 'text',
  },
  fullText: ['pathTerms'],
};

export async function openTables(storage: Storage, root: string): Promise<Tables> {
  const names = tableNames(root);
  const [chunks, files] = await Promise.all([
    storage.open({ ...CHUNKS, name: names.chunks }),
    storage.open({ ...FILES, name: names.files }),
  ]);
  return { chunks, files };
}

/** Drops a project's tables, and returns whether they existed. */
export async function dropTables(storage: Storage, root: string): Promise<boolean> {
  const { chunks, files } = tableNames(root);
  const existed = await storage.has(chunks);
  await storage.drop(chunks);
  await storage.drop(files);
  return existed;
}

function tableNames(root: string): Record<keyof Tables, string> {
  const key = createHash('sha256').update(root).digest('hex').slice(0, 16);
  return { chunks: `knowledge-${key}-chunks`, files: `knowledge-${key}-files` };
}

/**
 * Splits names into words and drops punctuation, because the models are trained on prose and read
 * few tokens.
 */
function embeddedText({ source, name, content }: ChunkRow): string {
  return `${source} ${name}\n${content}`
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[\s!-&(-/:-@[-`{-~]+/g, ' ');
}
