import type { Protocol } from 'devtools-protocol';
import type { Entry, Put } from '../../../../client/storage/types.ts';
import { messageOf } from '../../../base/errors.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Page } from '../page/page.ts';
import type { Area, StorageArgs } from './area.ts';

type Cookie = Protocol.Network.CookieParam & { domain: string; path: string };
type Slot = Pick<Cookie, 'name' | 'domain' | 'path' | 'partitionKey'>;

export interface ShownCookie {
  name: string;
  value: string;
  /** With a dot in front, the cookie also goes to subdomains. */
  domain: string;
  path: string;
  expires: string;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: string;
  partitioned?: boolean;
}

const REFUSAL_HINT =
  'SameSite None needs secure, and so do the prefixes __Secure- and __Host-. A value holds no semicolon, and at most 4 KB.';

/** The cookies of a page's host, whatever their paths. Those of other sites are never read or changed. */
export class Cookies implements Area {
  readonly title = 'cookies';
  readonly #page: Page;
  readonly #origin: URL;

  constructor(page: Page, origin: string) {
    this.#page = page;
    this.#origin = new URL(origin);
  }

  async find({ key, attributes: { path, domain } = {} }: Partial<StorageArgs>): Promise<Entry[]> {
    const isMeant = (cookie: Cookie): boolean =>
      String(key ?? cookie.name) === cookie.name &&
      (path ?? cookie.path) === cookie.path &&
      withoutDot(domain ?? cookie.domain) === withoutDot(cookie.domain);
    return (await this.#all()).filter(isMeant).map(entryOf);
  }

  async at(slots: string[]): Promise<Entry[]> {
    return (await this.find({})).filter(({ slot }) => slots.includes(slot));
  }

  /** A cookie that exists keeps the attributes that are not given. */
  async draft({ key, value, attributes = {} }: StorageArgs): Promise<Entry> {
    const { maxAge, domain: givenDomain, path: givenPath, ...flags } = attributes;
    const name = String(key);
    const scope = { key: name, attributes: { path: givenPath, domain: givenDomain } };
    const namesakes = (await this.find(scope)).map(({ saved }) => JSON.parse(saved) as Cookie);
    const existing = namesakes.length === 1 ? namesakes[0] : namesakes.find(({ path }) => path === '/');
    const domain = existing?.domain ?? this.#domainFor(givenDomain);
    const path = existing?.path ?? givenPath ?? '/';
    if (!path.startsWith('/')) {
      throw new ToolError(
        'INVALID_ARGUMENT',
        "A cookie's path begins with a slash.",
        'Give one such as "/".',
      );
    }
    const expires = maxAge === undefined ? existing?.expires : Math.round(Date.now() / 1000) + maxAge;
    const text = typeof value === 'string' ? value : JSON.stringify(value);
    const entry = entryOf({ ...existing, ...flags, name, value: text, domain, path, expires });
    // The gate compares two previews that are made at different times.
    const lifetime = maxAge === undefined ? {} : { expires: `in ${maxAge} s` };
    return { ...entry, shown: { ...(entry.shown as ShownCookie), ...lifetime } };
  }

  async put(puts: Put[]): Promise<void> {
    const { cdp, health } = this.#page;
    for (const { slot, saved } of puts) {
      if (saved === undefined) {
        await health.bound(cdp.send('Network.deleteCookies', JSON.parse(slot) as Slot));
        continue;
      }
      const cookie = JSON.parse(saved) as Cookie;
      const { success }: { success: boolean } = await health
        .bound(cdp.send('Network.setCookie', cookie))
        .catch((error: unknown) => {
          if (error instanceof ToolError) throw error;
          throw new ToolError(
            'INVALID_ARGUMENT',
            `The browser refused the cookie: ${messageOf(error)}.`,
            REFUSAL_HINT,
          );
        });
      if (!success) throw new ToolError('INVALID_ARGUMENT', 'The browser refused the cookie.', REFUSAL_HINT);
    }
  }

  async #all(): Promise<Cookie[]> {
    const { cdp, health } = this.#page;
    // No other command gives the cookies of every path from the tab's own store, in both back ends.
    const { cookies } = await health.bound(cdp.send('Network.getAllCookies'));
    const isOwn = ({ domain, partitionKey }: Protocol.Network.Cookie): boolean =>
      this.#covers(domain) &&
      (!partitionKey || this.#covers(`.${URL.parse(partitionKey.topLevelSite)?.hostname ?? ''}`));
    return cookies
      .filter(isOwn)
      .map(
        ({
          name,
          value,
          domain,
          path,
          session,
          expires,
          httpOnly,
          secure,
          sameSite,
          priority,
          partitionKey,
        }) => ({
          ...{ name, value, domain, path, httpOnly, secure, sameSite, priority, partitionKey },
          expires: session ? undefined : Math.floor(expires),
        }),
      )
      .sort((a, b) => a.name.localeCompare(b.name) || a.path.localeCompare(b.path));
  }

  #covers(domain: string): boolean {
    const { hostname } = this.#origin;
    return domain.startsWith('.') ? `.${hostname}`.endsWith(domain) : domain === hostname;
  }

  /** The page's own host gives a cookie for that host alone, and a domain above it one for all its subdomains. */
  #domainFor(given: string | undefined): string {
    const { hostname } = this.#origin;
    if (given === undefined || given === hostname) return hostname;
    const domain = `.${withoutDot(given)}`;
    if (this.#covers(domain)) return domain;
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The domain "${given}" does not cover ${hostname}, where the page is.`,
      'Leave "domain" out, or open a page of that site.',
    );
  }
}

const withoutDot = (domain: string): string => domain.replace(/^\./, '').toLowerCase();

function entryOf(cookie: Cookie): Entry {
  const { name, value, domain, path, expires, httpOnly, secure, sameSite, partitionKey } = cookie;
  const shown: ShownCookie = {
    ...{ name, value, domain, path },
    expires: expires === undefined ? 'session' : new Date(expires * 1000).toISOString(),
    ...(httpOnly && { httpOnly }),
    ...(secure && { secure }),
    ...(sameSite && { sameSite }),
    ...(partitionKey && { partitioned: true }),
  };
  return {
    slot: JSON.stringify({ name, domain, path, partitionKey }),
    name,
    saved: JSON.stringify(cookie),
    shown,
  };
}
