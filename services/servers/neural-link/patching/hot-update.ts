import { on } from 'node:events';
import { z } from 'zod';
import type { UpdateReport } from '../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { isSuccessor } from '../../../apps/bridge/browsing-context.ts';
import type { Sessions } from '../../../apps/bridge/sessions.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { PatchTransport } from './dev-servers/dev-server.ts';
import type { UpdateTarget, PatchedFile } from './patch.ts';

/** How long a page may take to begin an update. */
const BEGIN_MS = 15_000;
const POLL_MS = 500;
const RELOAD_MS = 45_000;
const MAX_ROUNDS = 20;
const MAX_ERRORS = 3;

const updateReport = z.object({
  reran: z.array(z.string()),
  declined: z.array(z.string()),
  failure: z.string().optional(),
  errors: z.array(z.object({ message: z.string(), stack: z.string().optional() })),
  reset: z.array(z.string()),
  blank: z.boolean(),
}) satisfies z.ZodType<UpdateReport>;

const updateProgress = updateReport.extend({ phase: z.enum(['waiting', 'running', 'ended']) });

export interface Outcome extends UpdateReport {
  /** The page's session afterwards, which is a new one if the update reloaded the page. */
  session: AppSession;
  /** Set if the dev server sent no update at all. */
  isUnanswered?: boolean;
}

/** Starts a hot update and follows it in the page to its end, through a reload if it comes to that. */
export async function hotUpdate(
  sessions: Sessions,
  transport: Pick<PatchTransport, 'update' | 'passOn'>,
  [from, to]: [PatchedFile, PatchedFile],
  target: UpdateTarget,
): Promise<Outcome> {
  const { session, unusedExports } = target;
  const before = await session.request('watch_updates', { unusedExports });
  const finished = new AbortController();
  const timer = setTimeout(() => finished.abort(), RELOAD_MS);
  const arrivals = on(sessions, 'connected', { signal: finished.signal }) as AsyncIterable<[AppSession]>;
  try {
    await transport.update(from, to, target);
    for (let round = 1; ; round++) {
      const report = await nextReport(session);
      if (report.declined.length === 0 || report.failure || round === MAX_ROUNDS) {
        await session.request('stop_watching_updates', {});
        return { ...report, session };
      }
      await transport.passOn(report.declined, target);
    }
  } catch (error) {
    if (!session.gone.aborted) throw error;
    const successor = await successorOf(session, arrivals);
    return {
      ...updateReport.parse(await successor.request('await_load', before)),
      session: successor,
    };
  } finally {
    clearTimeout(timer);
    finished.abort();
  }
}

async function successorOf(previous: AppSession, arrivals: AsyncIterable<[AppSession]>): Promise<AppSession> {
  try {
    for await (const [session] of arrivals) {
      if (isSuccessor(session, previous)) return session;
    }
  } catch {
    // The time is up.
  }
  throw new ToolError(
    'APP_GONE',
    `${previous.appName} went away during the update and has not come back.`,
    'Open the app again. get_method_source shows which code it runs.',
  );
}

/**
 * Asks in short requests that the page answers whether or not the update has ended. So a request times out only
 * if the page has stopped responding, and never because the dev server is slow.
 */
async function nextReport(session: AppSession): Promise<Omit<Outcome, 'session'>> {
  const startedAt = performance.now();
  for (;;) {
    const { phase, ...report } = updateProgress.parse(
      await session.request('await_update', { waitMs: POLL_MS }),
    );
    const waitedMs = performance.now() - startedAt;
    if (phase === 'ended' || (phase === 'waiting' && report.failure)) return report;
    if (phase === 'waiting' && waitedMs > BEGIN_MS) return { ...report, isUnanswered: true };
    if (waitedMs > RELOAD_MS) {
      const problem = `The hot update did not end within ${RELOAD_MS / 1000} s.`;
      throw new ToolError('TIMEOUT', problem, 'Check the dev server, and reload the page.');
    }
  }
}

/** What a reply says of the updates that one call has caused. */
export function report(outcomes: Outcome[], before: AppSession) {
  const session = outcomes.at(-1)?.session ?? before;
  const reset = [...new Set(outcomes.flatMap((outcome) => outcome.reset))];
  const errors = [
    ...new Set(outcomes.flatMap((outcome) => outcome.errors.map(({ message }) => clip(message, 300)))),
  ];
  const reloaded = session !== before;
  return {
    stateKept: !reloaded && reset.length === 0,
    ...(reset.length > 0 && { reset }),
    ...(reloaded && { reloaded, sessionId: session.id }),
    note: reloaded ? 'No module could take the update in place, so the page reloaded.' : undefined,
    ...(errors.length > 0 && { errors: errors.slice(0, MAX_ERRORS) }),
  };
}
