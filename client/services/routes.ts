import type { Editable, Router } from '../core/adapter.ts';
import { currentRoute } from '../core/address.ts';
import type { Client } from '../core/client.ts';
import { attempt, PageError } from '../core/errors.ts';
import { realDate } from '../core/scheduling.ts';
import type { Bag } from '../values/kinds.ts';
import type { LoadWrites } from './writes.ts';

interface Visit {
  hash: Bag;
  hashString: string;
  timestamp: number;
}

const MAX_VISITS = 50;

/** Without a router, this changes the URL and fires `popstate`, as the Back button would. */
const PLAIN_HISTORY: Router = {
  kind: 'history',
  routes: () => [],
  current: currentRoute,
  navigate(to) {
    const { pathname, search, hash } = new URL(to, location.href);
    if (pathname === location.pathname && search === location.search && hash) location.hash = hash;
    else {
      history.pushState(null, '', to);
      dispatchEvent(new PopStateEvent('popstate'));
    }
  },
};

export function routeMethods(client: Client, writes: LoadWrites) {
  const log = trackVisits();
  const findRouter = (): Router =>
    client.adapters.map((adapter) => attempt(() => adapter.router?.())).find(Boolean) ?? PLAIN_HISTORY;

  const route = (): Editable => {
    const router = findRouter();
    const [from, address] = [router.current(), location.href];
    let to = from;
    let isNavigating = false;
    return {
      read: () => ({ route: router.current() }),
      write([edit]) {
        to = String(edit?.value);
        isNavigating = true;
        // A rejection is ignored: if a route guard refuses, the caller sees that the route did not
        // change.
        void Promise.allSettled([router.navigate(to)]).then(() => (isNavigating = false));
        return undefined;
      },
      // A router that returns no promise changes the URL at once, but its route only when the page
      // can render.
      isLoading: () =>
        isNavigating || (to !== from && location.href !== address && router.current() === from),
    };
  };

  return {
    get_route_history() {
      const router = findRouter();
      const routes = router.routes();
      const { visits, dropped } = log;
      return {
        count: visits.length,
        omitted: dropped || undefined,
        windowId: client.id,
        router: router.kind,
        current: router.current(),
        routes: routes.length > 0 ? routes : undefined,
        history: visits.map((visit) => ({ ...visit, windowId: client.id })).reverse(),
      };
    },

    async set_route({ hash }: { hash: string }) {
      const router = findRouter();
      const value = destinationOf(hash, router);
      const { success, loading, ...write } = await (
        await writes()
      ).make({ label: 'the page', find: route }, [{ path: ['route'], value }]);
      return { status: loading ? 'loading' : 'ok', hash, ...write };
    },
  };
}

function destinationOf(given: string, router: Router): string {
  const isPlain = router === PLAIN_HISTORY;
  // As in Neo.mjs, a bare word is a hash, unless a router decides what a route is.
  const relative = isPlain
    ? given.replace(/^(?![#/?]|https?:)/, '#')
    : given.replace(/^#?(?!https?:)\/?/, '/');
  const url = URL.parse(relative, location.href);
  // A router takes a path that starts with two slashes for another site.
  if (url?.origin === location.origin && !url.pathname.startsWith('//'))
    return url.pathname + url.search + url.hash;
  throw new PageError(
    'INVALID_ARGUMENT',
    `"${given}" is not a route of this app.`,
    'navigate_page goes to other sites.',
  );
}

/** Parses the URL's hash into key-value pairs, as Neo.mjs does. */
function parsedHash(): Bag {
  const pairs = [...new URLSearchParams(location.hash.slice(1))];
  return Object.fromEntries(
    pairs.map(([key, text]) => [
      key,
      /^(true|false|0|-?[1-9]\d{0,14})$/.test(text) ? JSON.parse(text) : text,
    ]),
  );
}

/** Keeps the latest visits, oldest first, and counts the earlier ones. */
function trackVisits(): { visits: Visit[]; dropped: number } {
  const visits: Visit[] = [];
  const log = { visits, dropped: 0 };
  const note = (): void => {
    const hashString = location.hash.startsWith('#/')
      ? location.hash.slice(1)
      : (PLAIN_HISTORY.current() ?? '');
    if (visits.at(-1)?.hashString === hashString) return;
    visits.push({ hash: parsedHash(), hashString, timestamp: realDate() });
    log.dropped += visits.splice(0, visits.length - MAX_VISITS).length;
  };
  for (const name of ['pushState', 'replaceState'] as const) {
    History.prototype[name] = new Proxy(Reflect.get(History.prototype, name), {
      apply(native, target, given): void {
        Reflect.apply(native, target, given);
        note();
      },
    });
  }
  addEventListener('popstate', note);
  note();
  return log;
}
