import { clip } from '../../../base/text/text.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { nonEmpty } from '../effects-reply.ts';
import type { Page } from '../page/page.ts';
import { AreaInPage, type AreaName, type StorageArgs } from './area.ts';
import { Cookies, type ShownCookie } from './cookies.ts';
import { shownValue } from './masking.ts';

type Reply = Result<'browser', 'manage_storage'>;

const DEFAULT_LIMIT = 20;
const MAX_REFUSALS = 10;

/** Chromium's reasons for refusing a `Set-Cookie` header, where its own name for one does not say enough. */
const REASONS: Partial<Record<string, string>> = {
  SameSiteNoneInsecure: 'it has SameSite=None without Secure',
  SecureOnly: 'it is Secure, and came over plain HTTP',
  InvalidDomain: 'its Domain does not cover the host that sent it',
  InvalidPrefix: 'it lacks what the prefix __Secure- or __Host- demands',
  OverwriteSecure: 'it would replace a Secure cookie over plain HTTP',
  NameValuePairExceedsMaxSize: 'its name and value are over 4 KB',
  SameSiteStrict: 'it has SameSite=Strict, and came from another site',
  SameSiteLax: 'it has SameSite=Lax, and came from another site',
  SameSiteUnspecifiedTreatedAsLax: 'it came from another site without SameSite=None',
};

/** One area, or with none named all four. */
export async function readStorage(page: Page, origin: string, args: StorageArgs, call: Call): Promise<Reply> {
  const { secrets } = page.context;
  const wants = (area: AreaName): boolean => (args.area ?? area) === area;
  const reply: Reply = { origin };
  if (wants('cookies')) {
    const entries = await new Cookies(page, origin).find(args);
    // Under the key `cookies`, the pipeline would mask every value, also a theme or a language.
    reply.cookieJar = entries.map((entry) => {
      const cookie = shownValue('cookies', entry, secrets) as ShownCookie;
      return { ...cookie, note: whyNotHere(cookie, new URL(page.url)) };
    });
    reply.refused = nonEmpty(refusalsOn(page, args.key));
  }
  for (const area of (['local', 'session'] as const).filter(wants)) {
    const entries = await new AreaInPage(page, origin, area).find(args);
    reply[area] = Object.fromEntries(entries.map((entry) => [entry.name, shownValue(area, entry, secrets)]));
  }
  if (!wants('indexedDB')) return reply;

  const { database, store, key, offset = 0 } = args;
  const indexedDb = new AreaInPage(page, origin, 'indexedDB');
  if (store === undefined) return { ...reply, indexedDB: await indexedDb.call('summarize', { database }) };
  const limit = args.limit ?? (call.maxTokens === Infinity ? Number.MAX_SAFE_INTEGER : DEFAULT_LIMIT);
  const { total, records } = await indexedDb.call('records', { database, store, key }, offset, limit);
  const next = offset + records.length;
  return {
    ...reply,
    total,
    records,
    more: next < total ? `${total - next} more from offset ${next}.` : undefined,
  };
}

/** The rule for paths is that of RFC 6265, section 5.1.4. */
function whyNotHere({ path }: ShownCookie, { pathname }: URL): string | undefined {
  if (pathname === path || pathname.startsWith(path.endsWith('/') ? path : `${path}/`)) return undefined;
  return `It does not apply to this page, ${clip(pathname, 100)}: only addresses under ${path} get it. A cookie that is set with no Path gets the folder of the address that set it.`;
}

function refusalsOn({ network }: Page, key: StorageArgs['key']): string[] {
  const refusals = network.list().flatMap(({ summary: { method, url }, refusedCookies = [] }) =>
    refusedCookies
      .filter(({ name }) => String(key ?? name) === name)
      .map(({ name, reasons }) => {
        const why = reasons.map((reason) => REASONS[reason] ?? reason).join(', and ');
        return `"${name}" from ${method} ${clip(url.replace(/\?.*/, ''), 140)} was not stored, because ${why}.`;
      }),
  );
  const distinct = [...new Set(refusals)];
  const earlier = distinct.length > MAX_REFUSALS ? [`${distinct.length - MAX_REFUSALS} earlier ones.`] : [];
  return [...distinct.slice(-MAX_REFUSALS), ...earlier];
}
