import { isTooDeep, tryParseJson } from '../../../base/json/json.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import { type Effect, EFFECTS } from '../../../core/catalog/spec.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { isActiveMarkup } from '../../../core/policy/markup.ts';
import type { ApprovedOrigins } from './approved-origins.ts';

type Mock = NonNullable<Args<'browser', 'emulate'>['mocks']>[number];

/**
 * Content types that a browser never runs as script or style. A comma is refused, because the last
 * of several types wins.
 */
const DATA_TYPE =
  /^(text\/(plain|csv|event-stream|xml|markdown|calendar)|application\/([\w.-]+\+)?(json|x-ndjson|jsonl|xml|octet-stream|x-www-form-urlencoded|x-protobuf|grpc-web|pdf|zip)|(image|audio|video|font)\/[\w.-]+)\s*(;[^,]*)?$/i;
const CODE_FILE = /\.([cm]?[jt]sx?|vue|svelte|wasm|x?html?)($|[?#*])/i;

/** These headers stop a browser from running a data mock as code, whichever request it answers. */
const INERT = { 'x-content-type-options': 'nosniff', 'content-security-policy': "script-src 'none'" };

/** Whether a mock can make the page run code of the agent's choosing. */
export function runsCode(mock: Mock): boolean {
  const { url, status, body = '' } = mock;
  const headers = new Headers(mock.headers);
  const loadsMore = /pre(load|fetch|render|connect)|stylesheet/i.test(headers.get('link') ?? '');
  if (redirectOf(mock) !== undefined || loadsMore) return true;
  if (body === '') return false;
  if (holdsScript(body)) return true;
  // A browser does not run a script with an error status, so a mocked error page counts as data.
  if (status >= 400) return false;
  const type = headers.get('content-type');
  return type === null
    ? typeof body === 'string' && CODE_FILE.test(url)
    : !DATA_TYPE.test(type) || /xhtml/i.test(type);
}

/**
 * Returns the headers that keep a mock approved as data from running as code. They override the
 * mock's own.
 */
export function confiningHeaders(mock: Mock): Record<string, string> {
  return (mock.body ?? '') === '' || runsCode(mock) ? {} : INERT;
}

/** Asks the gate for each effect that the mocks can have beyond returning data. */
export async function askForMocks(mocks: Mock[], origins: ApprovedOrigins, call: Call): Promise<void> {
  const needs: Partial<Record<Effect, [subject: string, isNeededBy: (mock: Mock) => boolean]>> = {
    write: ['Set cookies from a mock', ({ headers }) => new Headers(headers).has('set-cookie')],
    code: ['Serve code, a document or a redirect from a mock', runsCode],
    external: ['Redirect requests off loopback', (mock) => leavesLoopback(mock, origins)],
    destroy: [
      "Erase a site's data from a mock",
      ({ headers }) => new Headers(headers).has('clear-site-data'),
    ],
  };
  for (const effect of EFFECTS) {
    const [subject = '', isNeededBy = () => false] = needs[effect] ?? [];
    const text = mocks.filter(isNeededBy).map(describe).join('\n\n');
    if (text) await call.escalate(effect, { kind: 'text', subject, text });
  }
}

function redirectOf({ status, headers }: Mock): string | undefined {
  const given = new Headers(headers);
  const location = status >= 300 && status < 400 ? given.get('location') : null;
  // A Refresh header's URL is checked later, like any other navigation.
  return location ?? (given.has('refresh') ? '/' : undefined);
}

function leavesLoopback(mock: Mock, origins: ApprovedOrigins): boolean {
  const location = redirectOf(mock);
  // Both schemes are tried as the base, because "https:host" is a relative path over https but a
  // host over http.
  return (
    location !== undefined &&
    ['http://localhost/', 'https://localhost/'].some(
      (base) => !origins.allows(URL.parse(location, base)?.href ?? ''),
    )
  );
}

/** An app may put any text of a response into its page as HTML. */
function holdsScript(value: unknown): boolean {
  if (typeof value === 'object') return value !== null && Object.values(value).some(holdsScript);
  if (typeof value !== 'string') return false;
  const parsed = tryParseJson(value);
  return typeof parsed === 'object' && !isTooDeep(parsed) ? holdsScript(parsed) : isActiveMarkup(value);
}

function describe({ url, method = '', status, headers = {}, body = '' }: Mock): string {
  const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}`);
  const text = typeof body === 'string' ? body : JSON.stringify(body, null, 2);
  return [`${method} ${url} answers ${status}`, ...lines, '', text].join('\n').trim();
}
