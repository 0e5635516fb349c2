// Enables the DevTools Protocol's domains on a page, and on each iframe and worker that it starts.
import type { Cdp } from '../cdp.ts';
import { BINDING } from './app-link.ts';
import { acceptsCertificate } from './certificates.ts';
import { routeConsoleLine } from './console-routing.ts';
import { followConsole } from './console.ts';
import { BODY_LIMITS } from './network-log.ts';
import type { Page } from './page.ts';
import { refuseStoppedAction } from './stopping.ts';

const STACK_FRAMES = 12;

/** The injected client goes by this URL in stacks and in the debugger. */
export const CLIENT_URL = 'sightline:client';

/** `client` is the script that runs first in every frame. */
export async function setUpPage(page: Page, client: string): Promise<void> {
  const { cdp } = page;
  // The page behaves as the focused one without taking the person's keyboard.
  cdp.post('Emulation.setFocusEmulationEnabled', { enabled: true });
  // A prerendered page would arrive without a request for the navigation guard to check.
  cdp.post('Page.setPrerenderingAllowed', { isAllowed: false });
  page.tab.acceptsCertificate = (url, error) => acceptsCertificate(page, url, error);
  await setUpTarget(page, cdp, client);
}

/**
 * With `waitForDebuggerOnStart`, a new target answers no command until `Runtime.runIfWaitingForDebugger`.
 * All commands are therefore sent first and awaited together.
 */
async function setUpTarget(page: Page, cdp: Cdp, client: string, isWorker = false): Promise<void> {
  cdp.guard = (method) => refuseStoppedAction(page, method);
  page.network.follow(cdp, isWorker);
  cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo: { type } }) => {
    const child = cdp.child(sessionId);
    if (type === 'iframe' || type === 'worker')
      setUpTarget(page, child, client, type === 'worker').catch(() => undefined);
    else if (type === 'service_worker' || type === 'shared_worker')
      page.emulation.followSharedWorker(child, type);
    else child.post('Runtime.runIfWaitingForDebugger');
  });
  const attached = Promise.all([
    cdp.send('Network.enable', BODY_LIMITS),
    page.emulation.follow(cdp),
    ...(isWorker ? [] : setUpDocuments(page, cdp, client)),
    cdp.send('Runtime.runIfWaitingForDebugger'),
  ]);
  page.clients.follow(cdp, attached);
  await attached;
}

function setUpDocuments(page: Page, cdp: Cdp, client: string): Promise<unknown>[] {
  // Electron never resumes a cross-site iframe that was made to wait for the debugger.
  const waitForDebuggerOnStart = !page.tab.isEmbedded;
  page.frames.follow(cdp);
  page.frameSessions.follow(cdp);
  page.signIn.follow(cdp);
  followConsole(cdp, (line) => routeConsoleLine(page, cdp, line));
  return [
    cdp.send('Page.enable'),
    cdp.send('Runtime.enable'),
    // With Runtime enabled, V8 takes 200 frames for each Error, and React makes an Error for each element.
    cdp.send('Runtime.setMaxCallStackSizeToCapture', { size: STACK_FRAMES }),
    cdp.send('Log.enable'),
    cdp.send('Page.setInterceptFileChooserDialog', { enabled: !page.isPersons }),
    cdp.send('Runtime.addBinding', { name: BINDING }),
    page.ui.follow(cdp),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: client, runImmediately: true }),
    page.clock.follow(cdp),
    cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart, flatten: true }),
    page.requests.follow(cdp),
  ];
}
