import { peek } from '../../values/peek.ts';
import { shorten } from '../tree.ts';
import type { RequestEffect } from '../types.ts';
import { currentWork, enter, finish, PATIENCE_MS, schedule, type Step, workObserver } from './work.ts';
import { followEvents, followPromise, followPromises, onConstruct, wrap } from './wrap.ts';

const SOCKET_REPLY_MS = 500;

export function followRequests(): void {
  followFetch();
  followXhr();
  followSockets();
}

/** The bridge, and what dev servers' clients send on their own. */
const TOOLING_URL =
  /appWorkerId=|\/_next\/(?:webpack-)?hmr\b|\/rsbuild-hmr\b|\/__(?:nextjs|nuxt)_|\/__devtools\//;

function describe(method: string, address: string): RequestEffect {
  const url = URL.parse(address, document.baseURI)?.href ?? address;
  return { method: method.toUpperCase(), url: shorten(url, 300) };
}

function start(request: RequestEffect): Step | undefined {
  request.pending = true;
  currentWork()?.addRequest(request);
  const label = `${request.method} ${request.url}`;
  return schedule(() => ({ site: label.replace(/\?.*/, ''), label }));
}

function conclude(request: RequestEffect, outcome: Partial<RequestEffect>): void {
  Object.assign(request, outcome, { pending: undefined });
}

function followFetch(): void {
  wrap(globalThis, 'fetch', (proceed, args) => {
    const response = proceed(args) as Promise<Response>;
    if (!currentWork()) return followPromise(response, undefined);
    const [input, init] = args as Parameters<typeof fetch>;
    const given = input instanceof Request ? input : { method: 'GET', url: String(input) };
    const request = describe(init?.method ?? given.method, given.url);
    if (TOOLING_URL.test(request.url)) return followPromise(response, undefined);
    if (init) workObserver.onSend?.(request, peek(init, 'body'));
    response.then(
      ({ status }) => conclude(request, { status }),
      (error: unknown) => conclude(request, { failure: String(error) }),
    );
    return followPromise(response, start(request));
  });
  const body = { label: 'response body' };
  followPromises(Response.prototype, ['json', 'text', 'blob', 'arrayBuffer', 'formData', 'bytes'], body);
  followPromises(ReadableStreamDefaultReader.prototype, ['read'], {
    site: 'stream',
    label: 'stream',
    giveUpMs: PATIENCE_MS,
  });
}

function followXhr(): void {
  const opened = new WeakMap<XMLHttpRequest, [method: string, url: string]>();
  wrap(XMLHttpRequest.prototype, 'open', (proceed, args, xhr) => {
    opened.set(xhr, [String(args[0]), String(args[1])]);
    return proceed(args);
  });
  wrap(XMLHttpRequest.prototype, 'send', (proceed, args, xhr) => {
    const request = describe(...(opened.get(xhr) ?? ['GET', '']));
    if (currentWork()) workObserver.onSend?.(request, args[0]);
    const step = start(request);
    followEvents(xhr, step, ['readystatechange', 'progress', 'load', 'error'], ['loadend']);
    const end = (): void =>
      conclude(request, xhr.status ? { status: xhr.status } : { failure: 'No response' });
    xhr.addEventListener('loadend', end, { once: true });
    try {
      return proceed(args);
    } catch (error) {
      end();
      finish(step);
      throw error;
    }
  });
}

/** A socket message counts as background work, unless it answers a message that the action sent. */
function followSockets(): void {
  const awaited = new WeakMap<EventTarget, Step | undefined>();
  const listen = (source: EventTarget): void =>
    source.addEventListener('message', (event) => {
      enter(awaited.get(source), event);
      finish(awaited.get(source));
    });
  onConstruct('WebSocket', listen);
  onConstruct('EventSource', listen);
  wrap(WebSocket.prototype, 'send', (proceed, args, socket) => {
    const isTooling = socket.protocol === 'vite-hmr' || TOOLING_URL.test(socket.url);
    if (currentWork() && !isTooling) {
      currentWork()?.addRequest(describe('SEND', socket.url));
      finish(awaited.get(socket));
      awaited.set(
        socket,
        schedule(() => ({ site: 'socket', giveUpMs: SOCKET_REPLY_MS })),
      );
    }
    return proceed(args);
  });
}
