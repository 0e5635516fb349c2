import type { AppSession } from '../../apps/bridge/app-session.ts';
import type { Page } from './page/page.ts';
import type { Pages } from './pages.ts';

/**
 * Finds the tabs that hold a session which connected to the bridge by itself. Its socket looks like
 * one from the developer's own browser, so it counts as being in every tab of its origin until
 * those tabs have answered.
 */
export function placeSession(session: AppSession, pages: Pages): void {
  const { origin } = session;
  // A browser always sends an origin, so a session without one is not in any tab.
  if (origin === undefined || session.tabs.length > 0) return;
  const unanswered = new Map<Page, Promise<void>>();
  let found: Page[] = [];
  let surveyedWindows: string | undefined;

  // All of a worker's windows are in the same cookie partition.
  const candidates = (): Page[] =>
    pages
      .list()
      .filter((page) => page.clients.hasLoaded(origin) && (found[0] ?? page).partition === page.partition);

  function survey(page: Page): void {
    const answered = page.clients.survey(origin ?? '').then(() => {
      if (unanswered.get(page) === answered) unanswered.delete(page);
      // Neo.mjs may start after the load event, when the page has already been asked for its window.
      if (page.clients.neoWindows(origin).length > 0) page.refresh().catch(() => undefined);
      update();
    });
    unanswered.set(page, answered);
  }

  function update(): void {
    if (session.gone.aborted) return;
    const windows = [...session.windows.keys()];
    if (surveyedWindows !== JSON.stringify(windows)) candidates().forEach(survey);
    surveyedWindows = JSON.stringify(windows);

    const sure = pages
      .list()
      .filter((page) => page.link.session === session || page.clients.include(session));
    // The last known tabs are kept, because a worker briefly outlives its last window and must not
    // look like an outside app.
    if (sure.length > 0) found = sure;
    const placedWindows = sure.flatMap(({ clients }) => clients.neoWindows(origin));
    const isWhole =
      sure.length > 0 &&
      (!session.registration?.isSharedWorker || windows.every((id) => placedWindows.includes(id)));
    const unsure = isWhole
      ? []
      : candidates().filter((page) => unanswered.has(page) || page.clients.mayInclude(session));
    const tabs = [...new Set([...found, ...unsure])].map(({ ownership }) => ownership);
    if (tabs.length === 0) stop();
    session.setTabs(tabs, unsure.length === 0);
  }

  function stop(): void {
    session.off('changed', update);
    pages.off('changed', update);
  }

  session.on('changed', update);
  pages.on('changed', update);
  session.gone.addEventListener('abort', stop);
  update();
}
