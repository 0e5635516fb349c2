import type { AppSession } from '../../services/apps/bridge/app-session.ts';
import type { PageMethods, Peer } from '../../services/apps/bridge/peer.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import type { Host } from '../../services/host/host.ts';
import type { Page } from '../../services/servers/browser/page/page.ts';

type Methods = Pick<PageMethods, 'pick_element' | 'await_pick' | 'show_pins'>;

/** A tab of Sightline's browser, or else an app outside it. */
export interface Aim {
  pageId?: string;
  sessionId?: string;
}

/** A page in which the person can point. */
export interface Surface extends Peer<Methods> {
  page?: Page;
  session?: AppSession;
}

/** A tab is asked through its driver, because the session of a Neo.mjs app is a worker with no page. */
export function surfaceOf({ bridge, servers }: Host, { pageId, sessionId = '' }: Aim): Surface {
  const page = servers.browser.pages.find(pageId);
  if (page) {
    const request = async (method: keyof Methods, params: never) =>
      page.frames.requireMain().call(method, params);
    return { page, session: page.link.session, request } as Surface;
  }
  const session = bridge.sessions.find(sessionId);
  if (!session) throw new ToolError('NO_SESSION', 'The app is no longer connected.', 'Open it again.');
  if (session.registration?.capabilities?.includes('await_pick'))
    return { session, ...session.peer<Methods>() };
  throw new ToolError(
    'UNSUPPORTED',
    `${session.appName} runs ${session.framework === 'neo' ? "Neo.mjs's client" : 'an older client'}, which has no picker.`,
    'Open it in the Browser panel to point at it.',
  );
}
