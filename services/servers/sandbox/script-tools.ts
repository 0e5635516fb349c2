import type { Logger } from 'pino';
import type { Journal } from '../../core/journal/journal.ts';
import type { Approvals } from '../../core/pipeline/approvals.ts';
import type { Handlers } from '../../core/pipeline/call.ts';
import { describeTools } from './describe-tools.ts';
import { ScriptRun } from './script-run.ts';
import { WorkerPool } from './worker-pool.ts';

interface Dependencies {
  approvals: Approvals;
  journal: Journal;
  log: Logger;
}

interface ScriptTools {
  tools: Pick<Handlers<'host'>, 'run_script' | 'describe_tools'>;
  close: () => Promise<void>;
}

export function createScriptTools({ approvals, journal, log }: Dependencies): ScriptTools {
  const pool = new WorkerPool(log);

  /** Whether a call that this script made, directly or indirectly, is waiting for approval. */
  function isHeld(scriptId: string): boolean {
    const requests = approvals.list();
    if (requests.length === 0) return false;
    const parents = new Map(journal.running().map(({ id, parentId }) => [id, parentId]));
    const descends = (id?: string): boolean =>
      id === scriptId || (id !== undefined && descends(parents.get(id)));
    return requests.some(({ callId }) => descends(callId));
  }

  return {
    tools: {
      async run_script(script, call) {
        const worker = await pool.take(call.agent);
        const run = new ScriptRun(worker, script, call);
        try {
          return await run.result(() => isHeld(call.id));
        } finally {
          pool.release(worker, run.workerIsReusable);
        }
      },
      describe_tools: ({ query = '' }, { maxTokens }) => describeTools(query, maxTokens),
    },
    close: () => pool.close(),
  };
}
