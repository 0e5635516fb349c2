import { ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import { DEFAULT_VIEWPORT, type Tab } from '../backend.ts';
import type { Cdp } from '../cdp.ts';
import { type Answer, corsHeaders, type Interception, untilWorkerAnswers } from './interception.ts';
import { confiningHeaders } from './mock-effects.ts';
import { emulateNetwork } from './network-conditions.ts';
import { SharedWorkers } from './shared-workers.ts';

export type Emulated = Omit<Args<'browser', 'emulate'>, 'pageId' | 'reset'>;
type Network = NonNullable<Emulated['network']>;
type Mock = NonNullable<Emulated['mocks']>[number];

/** Applies a page's emulated viewport, colour scheme, network, location and mocks. */
export class Emulation {
  readonly #tab: Tab;
  readonly #requests: Interception;
  readonly #sessions = new Set<Cdp>();
  /** Service workers and shared workers, with the network that each was last given by this page. */
  readonly #workers = new Map<Cdp, { network: Network; isServiceWorker: boolean }>();
  readonly #sharedWorkers: SharedWorkers;
  #unmock: (() => Promise<void>)[] = [];
  current: Emulated = {};

  constructor(tab: Tab, requests: Interception, originOf: () => string | undefined) {
    this.#tab = tab;
    this.#requests = requests;
    this.#sharedWorkers = new SharedWorkers(tab.cdp, originOf);
    // A page that is allowed the location must never learn the real one.
    tab.cdp.post('Emulation.setGeolocationOverride', {});
  }

  get hasServiceWorker(): boolean {
    return [...this.#workers.values()].some(({ isServiceWorker }) => isServiceWorker);
  }

  /**
   * Applies the emulation to a new CDP session. Cross-site iframes and workers each have their own.
   */
  follow(cdp: Cdp): Promise<unknown> {
    this.#sessions.add(cdp);
    cdp.once('closed', () => this.#sessions.delete(cdp));
    return this.#apply(cdp);
  }

  /**
   * Service workers and shared workers make their own requests, so network emulation and mocks are
   * applied to them separately.
   */
  followSharedWorker(cdp: Cdp, type: 'service_worker' | 'shared_worker'): void {
    this.#workers.set(cdp, { network: 'online', isServiceWorker: type === 'service_worker' });
    cdp.once('closed', () => this.#workers.delete(cdp));
    void this.#applyToWorker(cdp);
    this.#requests.followWorker(cdp);
    cdp.post('Runtime.runIfWaitingForDebugger');
    // An idle worker restarts under the same session, and waits for the debugger again.
    cdp.on('Inspector.targetReloadedAfterCrash', () => cdp.post('Runtime.runIfWaitingForDebugger'));
  }

  async set(wanted: Emulated): Promise<void> {
    const { mocks = [], network = 'online', geolocation } = wanted;
    const haveMocksChanged = wanted.mocks !== this.current.mocks;
    const hasMoved = wanted.geolocation !== this.current.geolocation;
    this.current = wanted;
    if (mocks.length > 0 || network !== 'online') await this.#sharedWorkers.attach();
    await Promise.all([
      ...[...this.#sessions].map((cdp) => this.#apply(cdp)),
      ...[...this.#workers.keys()].map((cdp) => this.#applyToWorker(cdp)),
      hasMoved &&
        this.#tab.cdp.send(
          'Emulation.setGeolocationOverride',
          geolocation ? { accuracy: 10, ...geolocation } : {},
        ),
    ]);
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

  /** Only a change is sent, so that a page which emulates nothing does not undo what another has set. */
  async #applyToWorker(cdp: Cdp): Promise<void> {
    const { network = 'online' } = this.#requests.mayHoldWorkers ? this.current : {};
    const worker = this.#workers.get(cdp);
    if (!worker || worker.network === network) return;
    worker.network = network;
    await untilWorkerAnswers([
      cdp.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      emulateNetwork(cdp, network),
    ]);
  }

  #apply(cdp: Cdp): Promise<unknown> {
    const { viewport, colorScheme = 'system', network = 'online' } = this.current;
    const features = [{ name: 'prefers-color-scheme', value: colorScheme === 'system' ? '' : colorScheme }];
    const isMain = cdp === this.#tab.cdp;
    const conditions = [cdp.send('Emulation.setEmulatedMedia', { features }), emulateNetwork(cdp, network)];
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

export function checkMocks({ mocks = [] }: Emulated): void {
  try {
    for (const { headers } of mocks) new Headers(headers);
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
    headers: {
      'content-type': type,
      ...cors,
      ...Object.fromEntries(new Headers(mock.headers)),
      ...confiningHeaders(mock),
    },
    body: typeof body === 'string' ? body : JSON.stringify(body),
  };
}
