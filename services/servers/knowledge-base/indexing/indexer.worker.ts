import { lowerThreadPriority } from '../../../base/async/background-thread.ts';
import { answerCalls } from '../../../base/async/worker-calls.ts';
import { walk } from '../files/walk.ts';
import { type FileOutcome, type FileRequest, readSourceFile } from './read-file.ts';

/** The host's thread is blocked while it deserializes a reply, so replies are kept small. */
const BATCH_CHARACTERS = 800_000;
const BATCH_MS = 2000;

/** Reads files from the start of `requests` until one batch is full. */
async function read(root: string, requests: FileRequest[]): Promise<FileOutcome[]> {
  const deadline = performance.now() + BATCH_MS;
  const outcomes: FileOutcome[] = [];
  let characters = 0;
  for (const request of requests) {
    // A file that breaks a grammar must not keep the others out of the index.
    const outcome = await readSourceFile(root, request).catch((): FileOutcome => ({
      source: request.source,
      kind: 'skipped',
      cause: 'unreadable',
    }));
    outcomes.push(outcome);
    if (outcome.kind === 'parsed') for (const { content } of outcome.chunks) characters += content.length;
    if (characters > BATCH_CHARACTERS || performance.now() > deadline) break;
  }
  return outcomes;
}

const functions = { walk, read };
export type IndexerFunctions = typeof functions;

lowerThreadPriority();
answerCalls(functions);
