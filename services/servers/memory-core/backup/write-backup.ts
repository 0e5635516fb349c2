import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Archive } from '../archive.ts';
import { inOrder, TURN_COLUMNS } from '../conversations.ts';
import { toRecord } from '../records.ts';
import type { Kind } from '../tables.ts';

const PAGE = 200;
const FILE_NAMES = { memories: 'memory-backup', summaries: 'summaries-backup' };

export function backupName(kind: Kind, time: Date): string {
  return `${FILE_NAMES[kind]}-${time.toISOString().replaceAll(':', '-')}.jsonl`;
}

/** Writes to a temporary file and renames it once complete. Returns the number of records. */
export async function writeBackup(
  archive: Archive,
  kind: Kind,
  path: string,
  signal: AbortSignal,
): Promise<number> {
  const collection = await archive.open(kind);
  const ids = await idsInOrder(archive, kind);
  let count = 0;
  async function* lines(): AsyncGenerator<string> {
    for (let start = 0; start < ids.length; start += PAGE) {
      const page = ids.slice(start, start + PAGE);
      const vectors = await collection.vectorsOf(page);
      for (const row of await archive.get(kind, page)) {
        const { id, metadata, document } = toRecord(kind, row);
        yield `${JSON.stringify({ id, embedding: [...(vectors.get(id) ?? [])], metadata, document })}\n`;
        count++;
      }
    }
  }

  // The name is random, so that the write cannot go through an existing file or symlink.
  const partial = `${path}.${randomUUID()}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(lines, createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true }), { signal });
    await rename(partial, path);
    return count;
  } finally {
    await rm(partial, { force: true });
  }
}

/** The order matters, because an import uses line order for memories with the same timestamp. */
async function idsInOrder(archive: Archive, kind: Kind): Promise<string[]> {
  const rows =
    kind === 'memories'
      ? (await (await archive.open(kind)).select({ columns: TURN_COLUMNS })).sort(inOrder)
      : (await (await archive.open(kind)).select({ columns: ['id', 'timestamp'] })).sort(
          (a, b) => a.timestamp - b.timestamp,
        );
  return rows.map(({ id }) => id);
}
