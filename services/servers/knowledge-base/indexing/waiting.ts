import pTimeout, { TimeoutError } from 'p-timeout';
import { untilAborted } from '../../../base/async/signals.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { ProjectIndex } from './project-index.ts';

/** Clients give up after 60 s, and a search may still have to wait for the model. */
const FIRST_WAIT_MS = 25_000;
const LATER_WAIT_MS = 10_000;

/** Tells the caller how far the index has come, until `work` ends. */
export async function withProgress<Value>(
  index: ProjectIndex,
  call: Call,
  work: Promise<Value>,
): Promise<Value> {
  let reported = 0;
  const report = (): void => {
    const { done = 0, total } = index.progress ?? {};
    // MCP requires progress to increase, but `done` starts again if the wait spans two passes.
    if (done > reported) call.progress({ progress: (reported = done), total, message: 'Indexing files' });
  };
  index.on('changed', report);
  try {
    return await untilAborted(work, call.signal);
  } finally {
    index.off('changed', report);
  }
}

/**
 * Waits a limited time for the index to catch up. If it does not, returns a warning for the reply.
 */
export async function awaitCurrent(index: ProjectIndex, call: Call): Promise<string | undefined> {
  const milliseconds = index.hasSynced ? LATER_WAIT_MS : FIRST_WAIT_MS;
  try {
    await withProgress(index, call, pTimeout(index.catchUp(), { milliseconds }));
    return undefined;
  } catch (error) {
    if (error instanceof TimeoutError) return stillIndexing(index);
    if (call.signal.aborted || index.files.size === 0) throw error;
    const { code, message, hint } = ToolError.from(error);
    // This code means that an ignore file cannot be read, so the index may hold files that it
    // excludes.
    if (code === 'INVALID_ARGUMENT') throw error;
    return `The index could not take in the latest changes. ${message} ${hint}`;
  }
}

export function stillIndexing({ progress }: ProjectIndex): string {
  const extent = progress ? ` (${progress.done} of ${progress.total} files read)` : '';
  return `The index is behind the files${extent}, so results may be missing or their lines off. manage_knowledge_base sync waits for it.`;
}
