import type { AppSession, SessionInfo } from '../../apps/bridge/app-session.ts';
import type { Bridge } from '../../apps/bridge/bridge.ts';
import { UNKNOWN } from '../../apps/bridge/browsing-context.ts';
import type { Sessions } from '../../apps/bridge/sessions.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Caller, Destination, AppAddress } from '../../core/pipeline/call.ts';

/**
 * The app that a call means: the one that it names, or whose window it names; else the agent's current page;
 * else the only one that the agent may see. The pipeline then checks whose it is.
 */
export function locateSession(
  { sessions, console }: Bridge,
  tool: string,
  { sessionId, windowId }: Record<string, unknown>,
  { agent }: Caller,
): Destination {
  const visible = sessions.visibleTo(agent);
  const withWindow = sessions
    .list()
    .find(({ windows }) => typeof windowId === 'string' && windows.has(windowId));
  const named = typeof sessionId === 'string' ? sessionId : undefined;
  // The frames of a tab in Sightline's browser do not make that tab ambiguous.
  const apps = visible.filter(({ context, tabs }) => tabs.length === 0 || context?.parent === undefined);
  const id = named ?? withWindow?.id ?? agent.pageSessionId ?? (apps.length === 1 ? apps[0]?.id : undefined);
  const session = id === undefined ? undefined : sessions.find(id);
  if (session) return { place: session.place, target: session };

  const ended = tool === 'get_console_logs' && named !== undefined ? console.writerOf(named) : undefined;
  return ended ? { place: ended.place, target: ended.placement } : { tellsOfTabs: seesTabs(visible) };
}

export function seesTabs(visible: AppSession[]): boolean {
  return visible.some(({ tabs }) => tabs.length > 0);
}

/** A call only ever gets the app where it was located and checked, however long it has waited for approval. */
export function chooseSession(
  sessions: Sessions,
  sessionId: string | undefined,
  { agent, place }: Caller & { place?: AppAddress },
): AppSession {
  const session = place?.sessionId === undefined ? undefined : sessions.find(place.sessionId);
  // An app that has come back under the same id may be in another tab.
  if (session && session.gone === place?.gone) {
    agent.noteSession(session.id);
    return session;
  }

  const choices = sessions.describe(sessions.visibleTo(agent)).map(choiceOf);
  const hint =
    choices.length > 0
      ? `Pass one of these as sessionId: ${choices.join(', ')}.`
      : 'Open the app with open_page, or in a browser with its Sightline or Neo.mjs client turned on.';
  const missing = place?.sessionId ?? sessionId ?? agent.pageSessionId;
  if (missing !== undefined)
    throw new ToolError('NO_SESSION', `The session ${missing} is not connected.`, hint);
  if (choices.length > 1)
    throw new ToolError('AMBIGUOUS', `${choices.length} apps are connected: ${choices.join(', ')}.`, hint);
  const problem =
    sessions.list().length > 0 ? 'No app that you may use is connected.' : 'No app is connected.';
  throw new ToolError('NO_SESSION', problem, hint);
}

function choiceOf({ sessionId, appName, parentSessionId, openerSessionId }: SessionInfo): string {
  const nameOf = (id: string): string => (id === UNKNOWN ? 'another page' : id);
  const facts = [
    appName,
    parentSessionId && `a frame of ${nameOf(parentSessionId)}`,
    openerSessionId && `opened by ${nameOf(openerSessionId)}`,
  ];
  return `${sessionId} (${facts.filter(Boolean).join(', ')})`;
}
