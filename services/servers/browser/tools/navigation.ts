import { ToolError } from '../../../base/tool-error.ts';
import type { Args, Result } from '../../../core/catalog/operations.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import { TabRefusal } from '../../../core/pipeline/tab-claims.ts';
import { hasFailed } from '../action-recorder.ts';
import type { BrowserDependencies } from '../dependencies.ts';
import { nonEmpty } from '../effects-reply.ts';
import { actingOn } from '../effects.ts';
import { webAddress } from '../page/addresses.ts';
import { ApprovedOrigins } from '../page/approved-origins.ts';
import { unlessGone } from '../page/frames.ts';
import { DialogOpen } from '../page/health.ts';
import type { Page } from '../page/page.ts';
import { SIGN_IN } from '../page/sign-in.ts';
import { MAX_PAGES_PER_AGENT, type Pages } from '../pages.ts';
import { awaitSession, settle } from '../settle.ts';
import { checkArguments } from './argument-checks.ts';
import { pageFor } from './visit.ts';

type Arrival = Result<'browser', 'open_page'>;
export type Move = { url: string } | NonNullable<Args<'browser', 'navigate_page'>['action']>;

const MAX_LISTED = 10;
const COMMIT_WAIT_MS = 5000;
const SIGN_IN_NOTE =
  'The person can sign in from the Browser panel, or give handle_dialog the text "user:password".';

const CAUSES: Partial<Record<string, string>> = {
  'net::ERR_CONNECTION_REFUSED': 'nothing is listening there',
  'net::ERR_NAME_NOT_RESOLVED': 'its name is unknown',
  'net::ERR_INTERNET_DISCONNECTED': 'the page is offline',
  'net::ERR_UNSAFE_PORT': 'browsers refuse that port',
  'net::ERR_SSL_PROTOCOL_ERROR': 'its server does not speak https',
  'net::ERR_PROXY_CONNECTION_FAILED': 'the proxy does not answer',
  'net::ERR_TUNNEL_CONNECTION_FAILED': 'the proxy refused it',
  'net::ERR_ABORTED': 'it has no content, or the load was cancelled',
};

export function navigationTools(context: BrowserDependencies, pages: Pages) {
  return {
    open_page: {
      preview: ({ url }) => ({ kind: 'text', subject: 'Open a page', text: url }),
      async run(args, call) {
        const url = webAddress(args.url).href;
        await new ApprovedOrigins(context.settings).ask(url, call);
        const page = await pages.open(call.agent);
        call.claim(page);
        page.origins.approve(url);
        try {
          const arrival = await go(page, call, { url });
          const [oldest] = pages
            .of(call.agent)
            .slice(0, -MAX_PAGES_PER_AGENT)
            .filter(({ takenOver }) => !takenOver);
          if (!oldest || call.agent.isPerson) return arrival;
          await pages.close(oldest);
          return { ...arrival, closed: oldest.id };
        } catch (error) {
          if (!(call.signal.reason instanceof TabRefusal)) await pages.close(page);
          throw error;
        }
      },
    },
    navigate_page: {
      preview: ({ url, action }) => ({ kind: 'text', subject: 'Navigate', text: url ?? action ?? '' }),
      async run(args, call) {
        const page = pageFor(pages, args, call);
        checkArguments('navigate_page', args);
        const move = args.action ?? { url: webAddress(args.url ?? '', page.url).href };
        if (typeof move === 'object') await page.origins.ask(move.url, call);
        await free(page);
        call.signal.throwIfAborted();
        // The debugger cannot attach to a page that has crashed.
        if (args.probes && page.health.condition === 'crashed') await go(page, call, 'reload');
        return pages.diagnoses.during(page, args, call, () => go(page, call, move), { expectsLoad: true });
      },
    },
    async close_page(args, call) {
      const page = pageFor(pages, args, call);
      await pages.close(page);
      return { closed: page.id, current: pages.peek(call.agent, undefined)?.id };
    },
    list_pages(_, { agent }) {
      const current = pages.peek(agent, undefined);
      const own = pages.list().filter(({ id }) => pages.peek(agent, id));
      return {
        pages: own.map((page) => ({
          ...identityOf(page),
          state: page.state,
          current: page === current || undefined,
          openerId: page.opener?.id,
          takenOver: page.takenOver || undefined,
        })),
      };
    },
  } satisfies Partial<Handlers<'browser'>>;
}

const identityOf = ({ id, link, url, title }: Page) => ({
  pageId: id,
  sessionId: link.session?.id,
  url,
  title,
});

/**
 * Dismisses a dialog, a hanging load or an endless script, any of which would block the navigation.
 */
async function free(page: Page): Promise<void> {
  const { cdp, health, loading } = page;
  const arrival = () => page.until(() => loading.phase !== 'leaving', COMMIT_WAIT_MS);
  // A refused sign-in ends in the server's own page.
  if (health.dialog?.type === SIGN_IN) {
    page.signIn.answer(undefined);
    await arrival();
  }
  if (health.dialog) await cdp.send('Page.handleJavaScriptDialog', { accept: false });
  // Chromium refuses to stop a navigation whose document is just arriving.
  if (loading.phase === 'leaving') await cdp.send('Page.stopLoading').catch(arrival);
  if (health.condition !== 'crashed') await health.interrupt();
}

export function go(page: Page, call: Call, move: Move): Promise<Arrival> {
  return actingOn(page, call, async (recorder) => {
    const { loading } = page;
    let pending: string[] = [];
    let note: string | undefined;
    try {
      await start(page, call, move);
      ({ pending } = await settle(page, recorder));
      if (loading.phase === 'leaving') {
        page.cdp.post('Page.stopLoading');
        throw new ToolError('TIMEOUT', `${loading.destination} did not answer in time.`, 'Check its server.');
      }
      if (loading.failure && !hasFailed({ status: loading.status })) {
        const own = await recorder.browserEffects();
        const isFile = own.pending.length > 0 || own.downloads?.some(({ earlier }) => !earlier);
        if (!isFile) throw unreachable(loading.destination, loading.failure);
        const stay = 'The address is a file to download, so the page stays where it was.';
        return { ...identityOf(page), ...own, pending: nonEmpty(own.pending), note: stay };
      }
      note = await awaitSession(page);
      // A Neo.mjs app draws itself only after its worker has started.
      if (page.link.isNeo) await page.frames.main?.call('mounted').catch(unlessGone);
      await Promise.all(page.frames.list().map((frame) => frame.call('finish', true).catch(unlessGone)));
    } catch (error) {
      if (!(error instanceof DialogOpen)) throw error;
      if (page.health.dialog?.type === SIGN_IN) note = SIGN_IN_NOTE;
    }
    const { pending: downloading, ...browser } = await recorder.browserEffects();
    const failed = recorder
      .unseenRequests(true)
      .filter((request) => hasFailed(request) && request.url !== page.url);
    const waiting = recorder
      .unseenRequests(true)
      .flatMap((request) => (request.pending && !request.status ? `${request.method} ${request.url}` : []));
    const unfinished = [...new Set([...pending, ...waiting, ...downloading])];
    const server = await recorder.serverErrors(call, recorder.unseenRequests(true));
    const listed = call.detail === 'full' ? Infinity : MAX_LISTED;
    const more =
      Math.max(failed.length, unfinished.length) > listed && 'list_network_requests has more requests.';
    return {
      ...identityOf(page),
      status: hasFailed({ status: loading.status }) ? loading.status : undefined,
      ...browser,
      pending: nonEmpty(unfinished.slice(0, listed)),
      errors: nonEmpty(await recorder.errors()),
      serverErrors: server.serverErrors,
      requests: nonEmpty(failed.slice(0, listed)),
      dialog: page.health.dialog,
      note: [note, more, server.note].filter(Boolean).join(' ') || undefined,
    };
  });
}

async function start(page: Page, call: Call, move: Move): Promise<void> {
  const { cdp, loading, health } = page;
  const wasCrashed = health.condition === 'crashed';
  if (move === 'back' || move === 'forward') {
    const { currentIndex, entries } = await cdp.send('Page.getNavigationHistory');
    const entry = entries[currentIndex + (move === 'back' ? -1 : 1)];
    if (!entry || entry.url === 'about:blank') {
      throw new ToolError('NOT_FOUND', `There is no page to go ${move} to.`, 'Give a url instead.');
    }
    // The origin is checked now, because the back/forward cache can restore a page without a
    // request.
    if (entry.url.startsWith('http')) await page.origins.ask(entry.url, call);
    loading.expect(entry.url);
    cdp.post('Page.navigateToHistoryEntry', { entryId: entry.id });
  } else {
    const url = move === 'reload' ? page.url : move.url;
    loading.expect(url);
    if (move === 'reload') cdp.post('Page.reload', {});
    else cdp.post('Page.navigate', { url });
  }
  if (wasCrashed) health.condition = 'sound';
}

function unreachable(url: string, failure: string): ToolError {
  if (failure.includes('ERR_CERT_')) {
    return new ToolError(
      'UNAVAILABLE',
      `${url} could not be opened: its certificate is not trusted (${failure}).`,
      `Only the person can trust it: in the Browser panel, or by adding ${new URL(url).origin} to "trustedOrigins" in config.json.`,
    );
  }
  const cause = CAUSES[failure];
  const problem = `${url} could not be opened: ${cause ? `${cause} (${failure})` : failure}.`;
  const hint = cause?.includes('proxy')
    ? 'Check HTTPS_PROXY and HTTP_PROXY, or list the host in NO_PROXY.'
    : 'Check the address, and that its server is running.';
  return new ToolError('UNAVAILABLE', problem, hint);
}
