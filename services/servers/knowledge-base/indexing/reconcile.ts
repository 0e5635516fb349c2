import type { WorkerCalls } from '../../../base/async/worker-calls.ts';
import type { Listing } from '../files/walk.ts';
import type { IndexerFunctions } from './indexer.worker.ts';
import type { Manifest } from './manifest.ts';
import type { FileOutcome } from './read-file.ts';

export type Indexer = WorkerCalls<IndexerFunctions>;

export interface Changes {
  added: number;
  changed: number;
  removed: number;
}

interface Job {
  root: string;
  indexer: Indexer;
  maskSecrets: boolean;
  signal: AbortSignal;
  onProgress: (done: number, total: number) => void;
}

const FILES_PER_REQUEST = 1000;
/**
 * A change to fewer files than this is left to the store's upkeep. Until then, their rows are
 * searched without an index.
 */
const BULK_FILES = 50;

/**
 * Updates the tables to match a listing. It reads only files whose stamp changed, and stores only
 * new content.
 */
export async function reconcile(manifest: Manifest, { stamps }: Listing, job: Job): Promise<Changes> {
  const { files, seen, tables } = manifest;
  const gone = [...files.keys()].filter((source) => !stamps.has(source));
  const suspects = [...stamps.keys()].filter((source) => seen.get(source)?.stamp !== stamps.get(source));
  for (const source of seen.keys()) if (!stamps.has(source)) seen.delete(source);
  const changes: Changes = { added: 0, changed: 0, removed: gone.length };
  await manifest.remove(gone);

  async function store(outcomes: FileOutcome[]): Promise<void> {
    const parsed = outcomes.filter((outcome) => outcome.kind === 'parsed');
    const dropped = outcomes
      .filter(({ kind, source }) => (kind === 'skipped' || kind === 'empty') && files.has(source))
      .map(({ source }) => source);
    for (const { source } of parsed) changes[files.has(source) ? 'changed' : 'added']++;
    changes.removed += dropped.length;
    await manifest.put(parsed);
    await manifest.remove(dropped);
    for (const outcome of outcomes) {
      const cause = outcome.kind === 'skipped' ? outcome.cause : undefined;
      const stamp = cause === 'unreadable' ? undefined : stamps.get(outcome.source);
      seen.set(outcome.source, { stamp, cause });
    }
  }

  async function load(): Promise<void> {
    let done = 0;
    for await (const outcomes of readInBatches(suspects, manifest, job)) {
      const isFirst = files.size === 0;
      await store(outcomes);
      job.onProgress((done += outcomes.length), suspects.length);
      // The first batch is indexed at once, because with an empty full-text index a search must
      // fetch every matching row.
      if (isFirst && done < suspects.length) await tables.chunks.optimize().catch(() => undefined);
    }
  }

  const isBulk = suspects.length >= Math.min(BULK_FILES, files.size + 1);
  await (isBulk ? tables.chunks.inBulk(() => tables.files.inBulk(load)) : load());
  return changes;
}

/** The worker parses the next batch while the caller stores this one. */
async function* readInBatches(
  sources: string[],
  { files }: Manifest,
  job: Job,
): AsyncGenerator<FileOutcome[]> {
  const readFrom = async (start: number): Promise<FileOutcome[]> => {
    const requests = sources
      .slice(start, start + FILES_PER_REQUEST)
      .map((source) => ({ source, hash: files.get(source)?.hash, maskSecrets: job.maskSecrets }));
    return requests.length > 0 ? job.indexer.call('read', job.root, requests) : [];
  };

  let next = readFrom(0);
  for (let start = 0; start < sources.length;) {
    const outcomes = await next;
    job.signal.throwIfAborted();
    next = readFrom((start += outcomes.length));
    // If storing this batch fails, nothing awaits `next`, so its rejection is handled here.
    next.catch(() => undefined);
    yield outcomes;
  }
}
