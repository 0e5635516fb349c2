import type { Args } from '../../catalog/operations.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import { DEFAULT_VIEWPORT, type Tab } from '../backend.ts';
import type { Cdp } from '../cdp.ts';
import { type Answer, corsHeaders, type Interception } from './interception.ts';

export type Emulated = Omit<Args<'browser', 'emulate'>, 'pageId' | 'reset'>;
type Mock = NonNullable<Emulated['mocks']>[number];

/** The presets of Chrome's DevTools, in milliseconds and bytes a second. */
const NETWORKS = {
  online: { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 },
  offline: { offline: true, latency: 0, downloadThroughput: -1, uploadThroughput: -1 },
  'slow-3g': { offline: false, latency: 2000, downloadThroughput: 50_000, uploadThroughput: 50_000 },
  'slow-4g': { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 },
};

/** The conditions that a page is put under. */
export class Emulation {
  readonly #tab: Tab;
  readonly #requests: Interception;
  readonly #sessions = new Set<Cdp>();
  #unmock: (() => Promise<void>)[] = [];
  current: Emulated = {};

  constructor(tab: Tab, requests: Interception) {
    this.#tab = tab;
    this.#requests = requests;
  }

  /** An iframe of another site, or a worker, has a session of its own that must be told too. */
  follow(cdp: Cdp): Promise<unknown> {
    this.#sessions.add(cdp);
    cdp.once('closed', () => this.#sessions.delete(cdp));
    return this.#apply(cdp);
  }

  async set(wanted: Emulated): Promise<void> {
    const { mocks = [] } = wanted;
    mocks.forEach(checkHeaders);
    const haveMocksChanged = wanted.mocks !== this.current.mocks;
    this.current = wanted;
    await Promise.all([...this.#sessions].map((cdp) => this.#apply(cdp)));
    if (!haveMocksChanged) return;
    await Promise.all(this.#unmock.map((remove) => remove()));
    // The newest rule is asked first, and the first mock in the list should win.
    this.#unmock = await Promise.all(
      mocks
        .toReversed()
        .map((mock) =>
          this.#requests.answer(`*${mock.url.replace(/[?\\]/g, '\\$&')}*`, ({ method, headers }) =>
            answerOf(mock, method, headers),
          ),
        ),
    );
  }

  #apply(cdp: Cdp): Promise<unknown> {
    const { viewport, colorScheme = 'system', network = 'online' } = this.current;
    const features = [{ name: 'prefers-color-scheme', value: colorScheme === 'system' ? '' : colorScheme }];
    const isMain = cdp === this.#tab.cdp;
    const conditions = [
      cdp.send('Emulation.setEmulatedMedia', { features }),
      cdp.send('Network.emulateNetworkConditions', NETWORKS[network]),
    ];
    // A worker has no screen to emulate.
    if (!isMain) return Promise.allSettled(conditions);
    const size = viewport ?? (this.#tab.isEmbedded ? undefined : DEFAULT_VIEWPORT);
    // A view in the window keeps its size, or it could grow over the approvals.
    const dontSetVisibleSize = this.#tab.isEmbedded;
    const mobile = viewport?.mobile ?? false;
    return Promise.all([
      ...conditions,
      cdp.send('Emulation.setTouchEmulationEnabled', { enabled: mobile }),
      size
        ? cdp.send('Emulation.setDeviceMetricsOverride', {
            width: size.width,
            height: size.height,
            mobile,
            deviceScaleFactor: 0,
            dontSetVisibleSize,
          })
        : cdp.send('Emulation.clearDeviceMetricsOverride'),
    ]);
  }
}

function checkHeaders({ headers }: Mock): void {
  try {
    new Headers(headers);
  } catch (error) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `A mock has a header that HTTP does not allow: ${String(error)}`,
      'Correct it.',
    );
  }
}

/** A mock of another origin's API must pass CORS as the real one does. */
function answerOf(mock: Mock, method: string, asked: Record<string, string>): Answer | undefined {
  const request = new Headers(asked);
  const cors = corsHeaders(request);
  if (request.has('access-control-request-method')) return { status: 204, headers: cors, body: '' };
  if (mock.method && mock.method.toUpperCase() !== method) return undefined;
  const { status, body = '' } = mock;
  const type = typeof body === 'string' ? 'text/plain; charset=utf-8' : 'application/json';
  return {
    status,
    headers: { 'content-type': type, ...cors, ...Object.fromEntries(new Headers(mock.headers)) },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  };
}
