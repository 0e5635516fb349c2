// Follows a bundler's builds by listening in on the socket that its own client has opened.
import { attempt } from '../../core/errors.ts';
import { bundlerUpdate } from '../../core/hot-updates.ts';
import { pause, realNow } from '../../core/scheduling.ts';
import { onConstruct, wrap } from '../../page/work/wrap.ts';
import type { DevServerClient, UpdateListeners } from './dev-server.ts';

/** What one message on the socket says. */
export interface BuildNews {
  phase?: 'building' | 'built';
  /** Identifies the code that has been built. */
  hash?: string;
  bringsCode?: boolean;
  error?: string;
}

interface Bundler<Message> {
  name: string;
  socketUrl: RegExp;
  read(message: Message): BuildNews | undefined;
}

/** The requests by which a page fetches an update: webpack's files, and the output of server components. */
const UPDATE_URL = /\.hot-update\.|[?&]_rsc=/;
/** No message says that the page has applied an update, so it has ended when nothing has come for this long. */
const QUIET_MS = 200;
const POLL_MS = 25;

export function bundlerClient<Message>(bundler: Bundler<Message>): DevServerClient {
  const listeners = new Map<string, Partial<UpdateListeners>>();
  let address: string | undefined;
  let builds: Builds | undefined;
  return {
    bundler: bundler.name,
    install(onFound) {
      onConstruct('WebSocket', (socket: WebSocket) => {
        if (!bundler.socketUrl.test(socket.url)) return;
        address = socket.url;
        builds ??= new Builds(listeners);
        socket.addEventListener('message', ({ data }) => {
          const news = typeof data === 'string' && attempt(() => bundler.read(JSON.parse(data) as Message));
          if (news) builds?.note(news);
        });
        socket.addEventListener('close', () => builds?.disconnect());
        onFound();
      });
    },
    findAddress: () => address,
    listen: (_, name, given) => Promise.resolve(void listeners.set(name, given)),
  };
}

/** Turns a run of builds and requests into one update, with a beginning and an end. */
class Builds {
  readonly #listeners: Map<string, Partial<UpdateListeners>>;
  /** The listeners that have heard the present update begin, and whether it has brought them anything since. */
  readonly #told = new Map<Partial<UpdateListeners>, boolean>();
  #hash?: string;
  #error?: string;
  #isBuilding = false;
  #isUpdating = false;
  #isReloading = false;
  #requests = 0;
  #activeAt = 0;

  constructor(listeners: Map<string, Partial<UpdateListeners>>) {
    this.#listeners = listeners;
    wrap(globalThis, 'fetch', (proceed, args) => {
      const response = proceed(args) as Promise<Response>;
      if (this.#isUpdating && UPDATE_URL.test(String(args[0]))) void this.#follow(response);
      return response;
    });
    // The bundler's client decides by itself to reload when no module accepts an update.
    attempt(() =>
      navigation.addEventListener('navigate', ({ navigationType }) => {
        if (navigationType !== 'reload') return;
        this.#isReloading = true;
        this.#tell((listener) => listener.reload?.());
      }),
    );
  }

  note({ phase, hash, bringsCode, error }: BuildNews): void {
    const isNewCode = bringsCode === true || (hash !== undefined && hash !== (this.#hash ?? hash));
    this.#hash = hash ?? this.#hash;
    this.#activeAt = realNow();
    this.#isReloading = false;
    if (phase) this.#isBuilding = phase === 'building';
    if (phase === 'built') this.#error = error;
    if (!this.#isUpdating) void this.#update();
    // A listener that has joined in the middle of an update hears of its beginning now.
    this.#tell((listener) => {
      if (!this.#told.has(listener)) listener.begin?.([]);
      this.#told.set(listener, this.#told.get(listener) === true || isNewCode || error !== undefined);
    });
    if (!isNewCode) return;
    Object.assign(bundlerUpdate, { current: {}, hasCome: true });
    this.#tell((listener) => listener.replaceCode?.());
  }

  disconnect(): void {
    this.#isBuilding = false;
    this.#tell((listener) => listener.disconnect?.());
  }

  async #update(): Promise<void> {
    this.#isUpdating = true;
    while (realNow() - this.#activeAt < QUIET_MS) {
      await pause(POLL_MS);
      const isLoading = this.#requests > 0 || document.querySelector('script[src*=".hot-update."]');
      if (this.#isBuilding || isLoading) this.#activeAt = realNow();
    }
    this.#isUpdating = false;
    bundlerUpdate.current = undefined;
    const told = [...this.#told];
    this.#told.clear();
    for (const [listener, hasNews] of this.#isReloading ? [] : told) {
      if (this.#error !== undefined) listener.compileError?.(this.#error);
      void listener.end?.(!hasNews);
    }
  }

  async #follow(response: Promise<Response>): Promise<void> {
    this.#requests++;
    await response.then((arrived) => arrived.clone().arrayBuffer()).catch(() => undefined);
    this.#requests--;
    this.#activeAt = realNow();
  }

  #tell(call: (listener: Partial<UpdateListeners>) => unknown): void {
    for (const listener of this.#listeners.values()) call(listener);
  }
}
