import type { Detail } from '../page/types.ts';
import type { ConsoleMessage, Notifications, Registration, Request, Response } from '../protocol.ts';
import type { Adapter } from './adapter.ts';
import { Components } from './components.ts';
import { attempt, messageOf, PageError } from './errors.ts';
import { Secrets } from './secrets.ts';

const MAX_BACKLOG = 200;
const INTERNAL_ERROR = -32603;

/** The host has checked the arguments against the tool's spec, so each method declares its own. */
export type Method = (params: never) => unknown;

export interface Changes {
  components?: unknown[];
  stores?: unknown[];
  libraryChanges?: number;
}

export interface ChangeWatch {
  /** What has changed since the watch began. */
  report(): Promise<Changes>;
  stop(): void;
}

/** Set as `globalThis.__SIGHTLINE__`. */
export interface Options {
  url?: string;
  appName?: string;
  hotPatching?: boolean;
}

export function options(): Options {
  return (globalThis as { __SIGHTLINE__?: Options }).__SIGHTLINE__ ?? {};
}

/** The page's end of the bridge: a table of methods, and the frameworks that they work on. */
export class Client {
  // randomUUID is missing on pages that are not secure contexts.
  readonly id = [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join('');
  readonly adapters: Adapter[];
  readonly components: Components;
  readonly secrets = new Secrets((values) => this.#post('secret_values', { values }));
  /** Starts noting what happens to components and stores. */
  watchChanges: (detail: Detail) => ChangeWatch = () => ({
    report: () => Promise.resolve({}),
    stop: () => undefined,
  });
  /** The methods that will have been defined by the time of the first request. */
  promisedMethods: readonly string[] = [];
  readonly #methods = new Map<string, Method>();
  readonly #consoleListeners = new Set<(message: ConsoleMessage) => void>();
  #backlog: ConsoleMessage[] = [];
  #droppedLines = 0;
  #send?: (frame: string) => void;
  #registered = '';

  constructor(adapters: Adapter[]) {
    this.adapters = adapters;
    this.components = new Components(adapters);
    const register = (): void => attempt(() => this.#register());
    for (const adapter of adapters) attempt(() => adapter.install(register));
    for (const type of ['DOMContentLoaded', 'load']) addEventListener(type, register);
  }

  get appName(): string {
    return options().appName ?? (document.title || location.host || 'Page');
  }

  define(methods: Record<string, Method>): void {
    for (const [name, method] of Object.entries(methods)) this.#methods.set(name, method);
  }

  /** The notification is dropped if no host is connected. */
  notify<Name extends keyof Notifications>(method: Name, params: Notifications[Name]): void {
    if (!this.#send) return;
    this.secrets.announce();
    this.#post(method, params);
  }

  onConsole(listener: (message: ConsoleMessage) => void): () => void {
    this.#consoleListeners.add(listener);
    return () => this.#consoleListeners.delete(listener);
  }

  log(message: ConsoleMessage): void {
    for (const listener of this.#consoleListeners) listener(message);
    if (this.#send) this.notify('console_log', message);
    else if (this.#backlog.push(message) > MAX_BACKLOG) {
      // Errors are the last to go.
      const oldest = this.#backlog.findIndex(({ type }) => type !== 'error');
      this.#backlog.splice(Math.max(oldest, 0), 1);
      this.#droppedLines++;
    }
  }

  opened(send: (frame: string) => void): void {
    this.#send = send;
    this.#registered = '';
    this.#register();
    this.#post('window_connected', {
      windowId: this.id,
      appName: this.appName,
      innerRect: { x: screenX, y: screenY, width: innerWidth, height: innerHeight },
      outerRect: { x: screenX, y: screenY, width: outerWidth, height: outerHeight },
    });
    this.secrets.announce({ again: true });
    const [oldest] = this.#backlog;
    if (oldest && this.#droppedLines > 0) {
      const message = `… ${this.#droppedLines} earlier console lines were dropped before the page reached Sightline.`;
      this.#post('console_log', { type: 'warn', message, timestamp: oldest.timestamp });
    }
    for (const message of this.#backlog) this.#post('console_log', message);
    this.#backlog = [];
    this.#droppedLines = 0;
  }

  closed(): void {
    this.#send = undefined;
  }

  async receive(frame: string): Promise<void> {
    const { id, method, params = {} } = attempt(() => JSON.parse(frame) as Partial<Request> | null) ?? {};
    if (id === undefined || method === undefined) return;
    // A new host numbers its requests afresh, so it must not get the answers to the last one's.
    const send = this.#send;
    let reply: string;
    try {
      this.#register();
      const result = await this.#methodNamed(method)(params as never);
      reply = JSON.stringify({ jsonrpc: '2.0', id, result: result ?? {} });
    } catch (error) {
      reply = JSON.stringify({ jsonrpc: '2.0', id, error: wireError(error) });
    }
    if (send !== this.#send) return;
    this.secrets.announce();
    send?.(reply);
  }

  #methodNamed(name: string): Method {
    const method = this.#methods.get(name);
    if (method) return method;
    throw new PageError(
      'UNSUPPORTED',
      `${name} works on Neo.mjs apps only, and this is a ${this.#describe().framework ?? 'dom'} page.`,
      "get_worker_topology lists this page's capabilities.",
    );
  }

  #describe(): Registration {
    const [found] = this.adapters.flatMap((adapter) => attempt(() => adapter.detect()) ?? []);
    return {
      appWorkerId: this.id,
      appName: this.appName,
      isSharedWorker: false,
      userAgent: navigator.userAgent,
      framework: 'dom',
      environment: 'unknown',
      ...found,
      capabilities: [...new Set([...this.promisedMethods, ...this.#methods.keys()])],
      url: location.href,
      title: document.title,
    };
  }

  #register(): void {
    if (!this.#send) return;
    const registration = this.#describe();
    const text = JSON.stringify(registration);
    if (text !== this.#registered) this.#post('register', registration);
    this.#registered = text;
  }

  #post<Name extends keyof Notifications>(method: Name, params: Notifications[Name]): void {
    this.#send?.(JSON.stringify({ jsonrpc: '2.0', method, params }));
  }
}

function wireError(error: unknown): Response['error'] {
  const data =
    error instanceof PageError
      ? { code: error.code, hint: error.hint }
      : { stack: error instanceof Error ? error.stack : undefined };
  return { code: INTERNAL_ERROR, message: messageOf(error), data };
}
