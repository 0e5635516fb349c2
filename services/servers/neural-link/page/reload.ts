import { once } from 'node:events';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { isSuccessor } from '../../../apps/bridge/browsing-context.ts';
import type { Sessions } from '../../../apps/bridge/sessions.ts';
import { withDeadline } from '../../../base/async/signals.ts';
import type { AppTools } from '../driver.ts';

const RELOAD_WAIT_MS = 15_000;
const DUPLICATES =
  "A duplicate of this tab reloaded at the same time, and this session may be the duplicate's.";

/** Waits for the page to come back, so that the agent's next call finds it. */
export function reloadTool(sessions: Sessions): Pick<AppTools, 'reload_page'> {
  return {
    async reload_page(_, call) {
      const { session } = call;
      const known = new Set(sessions.list());
      const successor = (): AppSession | undefined =>
        sessions.list().find((other) => !known.has(other) && isSuccessor(other, session));
      // A page connects before its framework has rendered, and is a plain one until then.
      const isBack = (): boolean => session.gone.aborted && session.framework === successor()?.framework;

      await session.request('reload_page', {}, call).catch((error: unknown) => {
        // The page can be gone before its reply is.
        if (!session.gone.aborted) throw error;
      });
      try {
        await withDeadline(RELOAD_WAIT_MS, call.signal, async (signal) => {
          while (!isBack()) await once(sessions, 'changed', { signal });
          await successor()?.request('wait_for_load', {}, { signal });
        });
        const isCertain = successor()?.context === session.context;
        return { status: 'reloading', sessionId: successor()?.id, note: isCertain ? undefined : DUPLICATES };
      } catch {
        call.signal.throwIfAborted();
        return { status: 'reloading', sessionId: successor()?.id, note: 'The app is not back yet.' };
      }
    },
  };
}
