import { EventEmitter } from 'node:events';
import { LRUCache } from 'lru-cache';
import type { OWN_ACCEPT } from '../../../../client/sources/scripts.ts';
import { clip } from '../../../base/text/text.ts';
import type { Cdp } from '../cdp.ts';

const MAX_REQUESTS = 1000;
const MAX_URL_LENGTH = 2000;
const MAX_FRAME_LENGTH = 8000;
const MAX_FRAME_BYTES = 2 * 1024 * 1024;
const FRAME_OVERHEAD_BYTES = 100;
const BINARY_OPCODE = 2;
const CLIENT_ACCEPT: typeof OWN_ACCEPT = '*/*;for=sightline';

/**
 * The limits within which Chromium keeps bodies. Sightline fetches a body only when it is asked
 * for.
 */
export const BODY_LIMITS = {
  maxTotalBufferSize: 50 * 1024 * 1024,
  maxResourceBufferSize: 10 * 1024 * 1024,
  maxPostDataSize: 1024,
};

export interface RequestSummary {
  requestId: string;
  method: string;
  url: string;
  type: string;
  status?: number;
  failure?: string;
  pending?: boolean;
  mocked?: boolean;
  durationMs?: number;
  bytes?: number;
}

export interface LoggedRequest {
  summary: RequestSummary;
  /**
   * The CDP session that holds the request's bodies. `networkId` is the request's id in that
   * session.
   */
  cdp: Cdp;
  networkId: string;
  frameId?: string;
  loaderId?: string;
  isFromWorker: boolean;
  startedAt: number;
  hasBody?: boolean;
  wasRedirected?: boolean;
  /**
   * Whether it was cancelled after its response began, as when a navigation turns into a download.
   */
  wasDropped?: boolean;
  /** In how many pieces its body has arrived so far. */
  chunks: number;
  requestHeaders?: Record<string, string>;
  responseHeaders?: Record<string, string>;
  /** The cookies of its answer that the browser did not store, with Chromium's names for the reasons. */
  refusedCookies?: { name: string; reasons: string[] }[];
  droppedFrames: number;
}

interface SocketFrame {
  request: LoggedRequest;
  direction: 'sent' | 'received';
  at: number;
  data: string;
}

/** A page's latest requests and socket frames, with those of its iframes and workers. */
export class NetworkLog extends EventEmitter<{
  started: [LoggedRequest];
  answered: [LoggedRequest];
  ended: [LoggedRequest];
}> {
  /** How many requests have been dropped to make room for newer ones. */
  dropped = 0;
  readonly #requests = new Map<string, LoggedRequest>();
  readonly #byNetworkId = new Map<string, LoggedRequest>();
  readonly #frames = new Set<SocketFrame>();
  readonly #mocked = new Set<string>();
  /** The network service can report a response's cookies before a busy page has reported the request. */
  readonly #earlyRefusals = new LRUCache<string, NonNullable<LoggedRequest['refusedCookies']>>({ max: 100 });
  #frameBytes = 0;
  #count = 0;

  list(): LoggedRequest[] {
    return [...this.#requests.values()];
  }

  find(requestId: string): LoggedRequest | undefined {
    return this.#requests.get(requestId);
  }

  framesOf(request: LoggedRequest): Omit<SocketFrame, 'request'>[] {
    return [...this.#frames].flatMap(({ request: owner, ...frame }) => (owner === request ? frame : []));
  }

  /** Forgets all traffic so far, with the sockets that are open. */
  clear(): void {
    for (const kept of [this.#requests, this.#byNetworkId, this.#frames, this.#mocked]) kept.clear();
    this.dropped = 0;
    this.#frameBytes = 0;
  }

  /** Records the id separately, because a mock can answer before Chromium reports the request. */
  noteMocked(networkId: string): void {
    this.#mocked.add(networkId);
  }

  follow(cdp: Cdp, isFromWorker: boolean): void {
    const known = (id: string): LoggedRequest | undefined => this.#byNetworkId.get(id);
    const start = (
      networkId: string,
      method: string,
      url: string,
      type: string,
      more: Partial<LoggedRequest>,
    ): void => {
      const summary = {
        requestId: `r${++this.#count}`,
        method,
        url: clip(url, MAX_URL_LENGTH),
        type,
        pending: true,
      };
      this.#add({
        summary,
        cdp,
        networkId,
        isFromWorker,
        startedAt: performance.now(),
        droppedFrames: 0,
        chunks: 0,
        refusedCookies: this.#earlyRefusals.get(networkId),
        ...more,
      });
      this.#earlyRefusals.delete(networkId);
    };
    const respond = (
      id: string,
      { status, headers }: { status: number; headers: Record<string, string> },
    ): void => {
      const request = known(id);
      if (!request) return;
      request.summary.status = status;
      request.responseHeaders = headers;
      this.emit('answered', request);
    };

    cdp.on(
      'Network.requestWillBeSent',
      ({ requestId, request, type = 'Other', redirectResponse, frameId, loaderId }) => {
        if (/^(data|blob):/.test(request.url) || Object.values(request.headers).includes(CLIENT_ACCEPT))
          return;
        const earlier = known(requestId);
        if (earlier && redirectResponse) {
          respond(requestId, redirectResponse);
          earlier.wasRedirected = true;
          this.#end(earlier);
        }
        const more = { frameId, loaderId, requestHeaders: request.headers, hasBody: request.hasPostData };
        start(requestId, request.method, request.url, type.toLowerCase(), more);
      },
    );
    cdp.on('Network.responseReceived', ({ requestId, response }) => respond(requestId, response));
    cdp.on('Network.responseReceivedExtraInfo', ({ requestId, blockedCookies }) => {
      if (blockedCookies.length === 0) return;
      const refused = blockedCookies.map(({ cookieLine, blockedReasons }) => ({
        name: clip(/^([^=;]*)=/.exec(cookieLine)?.[1]?.trim() ?? '', 100),
        reasons: blockedReasons,
      }));
      const request = known(requestId);
      if (request) request.refusedCookies = refused;
      else this.#earlyRefusals.set(requestId, refused);
    });
    cdp.on('Network.dataReceived', ({ requestId }) => {
      const request = known(requestId);
      if (request) request.chunks++;
    });
    cdp.on('Network.loadingFinished', ({ requestId, encodedDataLength }) =>
      this.#end(known(requestId), { bytes: encodedDataLength }),
    );
    cdp.on('Network.loadingFailed', ({ requestId, errorText, corsErrorStatus, blockedReason, canceled }) => {
      const reason = corsErrorStatus
        ? `CORS: ${corsErrorStatus.corsError}`
        : blockedReason && `blocked: ${blockedReason}`;
      // A body that is empty, or that the page does not read, ends as cancelled.
      const request = known(requestId);
      if (request) request.wasDropped = canceled && request.summary.status !== undefined;
      this.#end(request, request?.wasDropped ? {} : { failure: reason ?? errorText });
    });
    // Chromium sends no end event for the requests that the previous document left open.
    cdp.on('Page.frameNavigated', ({ frame }) => {
      if (frame.parentId) return;
      for (const request of this.list()) if (request.loaderId !== frame.loaderId) this.#end(request);
    });
    cdp.on('closed', () => this.list().forEach((request) => request.cdp === cdp && this.#end(request)));

    cdp.on('Network.webSocketCreated', ({ requestId, url }) => start(requestId, 'GET', url, 'websocket', {}));
    cdp.on('Network.webSocketHandshakeResponseReceived', ({ requestId, response }) =>
      respond(requestId, response),
    );
    cdp.on('Network.webSocketFrameError', ({ requestId, errorMessage }) =>
      this.#end(known(requestId), { failure: errorMessage }),
    );
    cdp.on('Network.webSocketClosed', ({ requestId }) => this.#end(known(requestId)));
    for (const [event, direction] of [
      ['Network.webSocketFrameSent', 'sent'],
      ['Network.webSocketFrameReceived', 'received'],
    ] as const) {
      cdp.on(event, ({ requestId, response: { opcode, payloadData } }) => {
        const data =
          opcode === BINARY_OPCODE ? `[${Buffer.byteLength(payloadData, 'base64')} bytes]` : payloadData;
        this.#addFrame(known(requestId), direction, data);
      });
    }
    cdp.on('Network.eventSourceMessageReceived', ({ requestId, data }) =>
      this.#addFrame(known(requestId), 'received', data),
    );
  }

  #add(request: LoggedRequest): void {
    this.#requests.set(request.summary.requestId, request);
    this.#byNetworkId.set(request.networkId, request);
    if (this.#requests.size > MAX_REQUESTS) this.#forgetOne();
    this.emit('started', request);
  }

  /** Drops the oldest finished request, so that an open socket stays in the log. */
  #forgetOne(): void {
    const all = this.list();
    const old = all.find(({ summary }) => !summary.pending) ?? all[0];
    if (!old) return;
    this.#requests.delete(old.summary.requestId);
    this.dropped++;
    if (this.#byNetworkId.get(old.networkId) === old) this.#byNetworkId.delete(old.networkId);
  }

  #end(request: LoggedRequest | undefined, outcome: Partial<RequestSummary> = {}): void {
    if (!request?.summary.pending) return;
    Object.assign(request.summary, outcome, {
      pending: undefined,
      mocked: this.#mocked.delete(request.networkId) || undefined,
      durationMs: Math.round(performance.now() - request.startedAt),
    });
    this.emit('ended', request);
  }

  #addFrame(request: LoggedRequest | undefined, direction: SocketFrame['direction'], text: string): void {
    // A Neo.mjs app's socket to the bridge carries Sightline's own traffic, so its frames are not
    // logged.
    if (!request || request.summary.url.includes('appWorkerId=')) return;
    const data = structuredClone(clip(text, MAX_FRAME_LENGTH));
    this.#frames.add({ request, direction, at: Date.now(), data });
    this.#frameBytes += data.length + FRAME_OVERHEAD_BYTES;
    for (const old of this.#frames) {
      if (this.#frameBytes <= MAX_FRAME_BYTES) return;
      this.#frames.delete(old);
      this.#frameBytes -= old.data.length + FRAME_OVERHEAD_BYTES;
      old.request.droppedFrames++;
    }
  }
}
