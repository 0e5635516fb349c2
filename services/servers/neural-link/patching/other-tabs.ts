import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Sessions } from '../../../apps/bridge/sessions.ts';
import type { Change, Side } from '../../../apps/undo/change.ts';
import { namesServer } from '../../../base/net/loopback.ts';
import { ownerName, owns } from '../../../core/agents/ownership.ts';
import type { Call, Caller } from '../../../core/pipeline/call.ts';
import type { PatchingDependencies } from './dependencies.ts';
import type { PatchSet } from './patch-set.ts';

/** The tabs on a dev server in which the caller may not act, as in "p2 of the person". */
export function otherTabsOn(sessions: Sessions, origin: string | undefined, { agent }: Caller): string[] {
  const hostOf = (address = ''): string | undefined => URL.parse(address)?.host;
  const tabs = sessions
    .list()
    .filter((session) => namesServer(hostOf(origin), hostOf(session.origin)))
    .flatMap((session) => session.tabs)
    .filter((tab) => !agent.isPerson && (!owns(agent, tab) || tab.takenOver));
  return [...new Set(tabs)].map((tab) => `${tab.pageId} of ${ownerName(tab)}`);
}

/** A dev server serves a patch to all its tabs, so the person decides whether it may reach other owners'. */
export async function askIfShared(
  { bridge }: PatchingDependencies,
  { transport }: PatchSet,
  { origin }: AppSession,
  call: Call,
  text: string,
): Promise<void> {
  const tabs = transport.reach === 'this tab' ? [] : otherTabsOn(bridge.sessions, origin, call);
  if (tabs.length === 0) return;
  const subject = `Also run this patch in ${tabs.length === 1 ? 'tab' : 'tabs'} ${tabs.join(', ')}`;
  await call.escalate('external', { kind: 'text', subject, text });
}

/** An undo or a redo that puts an agent's code back in force must pass the same checks as the patch. */
export function codeOn(
  context: PatchingDependencies,
  side: Side,
  values: Change['values'],
  patchSet: PatchSet,
  session: AppSession,
): Change['authorize'] {
  return async (to, call) => {
    if (to !== side) return;
    await call.checkDenial('code');
    await askIfShared(context, patchSet, session, call, values.map((value) => value[side]).join('\n\n'));
  };
}
