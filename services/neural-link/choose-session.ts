import type { AppSession } from '../bridge/app-session.ts';
import type { Sessions } from '../bridge/sessions.ts';
import type { Caller, Place } from '../pipeline/call.ts';
import { ToolError } from '../pipeline/tool-error.ts';

/** The app that a call means: the one it names, else the agent's current page, else the only one. */
export function findSession(
  sessions: Sessions,
  sessionId: unknown,
  { agent }: Caller,
): AppSession | undefined {
  if (typeof sessionId === 'string') return sessions.find(sessionId);
  if (agent.pageSessionId !== undefined) return sessions.find(agent.pageSessionId);
  const [only, other] = sessions.list();
  return other ? undefined : only;
}

/** As `findSession`, but a call that names only a window means the app that has it. */
export function locateSession(
  sessions: Sessions,
  args: Record<string, unknown>,
  caller: Caller,
): AppSession | undefined {
  const { sessionId, windowId } = args;
  const owner =
    typeof windowId === 'string' ? sessions.list().find(({ windows }) => windows.has(windowId)) : undefined;
  return findSession(sessions, sessionId ?? owner?.id, caller);
}

/** A call stays with the app where it was located, however long it has waited for approval. */
export function chooseSession(
  sessions: Sessions,
  sessionId: string | undefined,
  call: Caller & { place?: Place },
): AppSession {
  const wanted = call.place?.sessionId ?? sessionId;
  const session = findSession(sessions, wanted, call);
  if (session) {
    call.agent.noteSession(session.id);
    return session;
  }

  const choices = sessions.list().map(({ id, appName }) => `${id} (${appName})`);
  const hint =
    choices.length > 0
      ? `Pass one of these as sessionId: ${choices.join(', ')}.`
      : 'Open the app with open_page, or in a browser with its Sightline or Neo.mjs client turned on.';
  const missing = wanted ?? call.agent.pageSessionId;
  if (missing !== undefined)
    throw new ToolError('NO_SESSION', `The session ${missing} is not connected.`, hint);
  if (choices.length === 0) throw new ToolError('NO_SESSION', 'No app is connected.', hint);
  throw new ToolError('AMBIGUOUS', `${choices.length} apps are connected: ${choices.join(', ')}.`, hint);
}
