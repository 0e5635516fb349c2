import { EventEmitter, once, setMaxListeners } from 'node:events';
import type { PageMethods } from '../../../client/methods.ts';
import type { AppWindow, Notifications, Registration, TabClues } from '../../../client/protocol.ts';
import { inSlices, type Steps } from '../../base/async/slices.ts';
import { tryParseJsonInSteps } from '../../base/json/json-parser.ts';
import { stringifyJson } from '../../base/json/json-writer.ts';
import { isLarge, isRecord, isTooDeep, MAX_JSON_DEPTH } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { InTabs, Ownership } from '../../core/agents/ownership.ts';
import type { AppAddress } from '../../core/pipeline/call.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { BrowsingContext, Relatives } from './browsing-context.ts';
import type { ConsoleLog } from './console-log.ts';
import { type Notification, parseNotification } from './notifications.ts';
import { responseError } from './page-errors.ts';
import type { ParamsOf, Peer, ResultOf } from './peer.ts';
import { PendingRequests, type RequestOptions } from './pending-requests.ts';

const MAX_WINDOWS = 100;
const REGISTER_WAIT_MS = 2000;

/** One way to a page: a WebSocket, or a channel of the host's own browser. */
export interface Link {
  send(frame: string): void;
}

export interface AppIdentity {
  id: string;
  appName: string;
  origin?: string;
  /** Set when the page is in the host's own browser. */
  pageId?: string;
  /** Whose that page is. */
  tabs?: InTabs['tabs'];
  /** The tab or frame, where the host knows it. */
  context?: BrowsingContext;
  /** What a page that dials the bridge says of its tab or frame. */
  clues?: TabClues;
}

/** The tabs of a session. While they are not certain, they are all those that it may be in. */
export interface Placement {
  tabs: readonly Ownership[];
  isCertain: boolean;
}

export interface SessionInfo extends Relatives {
  sessionId: string;
  appName: string;
  origin?: string;
  pageId?: string;
  framework: string;
  connectedAt: number;
  health: 'ok' | 'unresponsive';
  registration?: Registration;
  windows: (AppWindow & { connectedAt: number })[];
  drag?: Notifications['drag_active'];
}

interface SessionEvents {
  changed: [];
  registered: [];
  placed: [];
  notification: [Notification];
}

/**
 * One running app. A Neo.mjs worker that reconnects opens several sockets under its one id, reads from any
 * and writes to the newest; closing an older one sets that off again. So a session is a set of links.
 */
export class AppSession extends EventEmitter<SessionEvents> {
  readonly id: string;
  readonly appName: string;
  readonly origin?: string;
  readonly connectedAt = Date.now();
  readonly links = new Set<Link>();
  readonly windows = new Map<string, SessionInfo['windows'][number]>();
  readonly #settings: Settings;
  readonly #console: ConsoleLog;
  readonly #pending = new PendingRequests();
  readonly #ended = new AbortController();
  pageId?: string;
  context?: BrowsingContext;
  placement: Placement;
  registration?: Registration;
  drag?: SessionInfo['drag'];
  #health: SessionInfo['health'] = 'ok';

  constructor(
    { id, appName, origin, pageId, context, tabs = [] }: AppIdentity,
    settings: Settings,
    console: ConsoleLog,
  ) {
    super();
    this.id = id;
    this.appName = appName;
    this.origin = origin;
    this.pageId = pageId;
    this.context = context;
    this.placement = { tabs, isCertain: true };
    this.#settings = settings;
    this.#console = console;
    setMaxListeners(0, this, this.gone);
  }

  /** Aborts when the page reloads or closes. */
  get gone(): AbortSignal {
    return this.#ended.signal;
  }

  /** Only Sightline's client names a framework. */
  get framework(): string {
    return this.registration?.framework ?? 'neo';
  }

  get place(): AppAddress {
    // Rules and grants go by this name, and a page's title changes with its route.
    const host = this.framework === 'neo' ? undefined : this.origin?.replace(/^\w+:\/\//, '');
    return {
      app: host ?? this.appName,
      sessionId: this.id,
      pageId: this.pageId,
      gone: this.gone,
    };
  }

  get tabs(): InTabs['tabs'] {
    return this.placement.tabs;
  }

  setTabs(tabs: InTabs['tabs'], isCertain: boolean): void {
    const { placement } = this;
    const isSame = tabs.length === placement.tabs.length && tabs.every((tab) => placement.tabs.includes(tab));
    if (isSame && isCertain === placement.isCertain) return;
    // Each console line keeps the placement of its time, so a guess is corrected and a fact is left alone.
    this.placement = Object.assign(placement.isCertain ? {} : placement, { tabs, isCertain });
    this.emit('placed');
  }

  /** Resolves once the app has said what it is, or has had time enough to. */
  async registered(): Promise<void> {
    if (this.registration) return;
    const waited = AbortSignal.timeout(Math.max(0, this.connectedAt + REGISTER_WAIT_MS - Date.now()));
    await once(this, 'registered', { signal: waited }).catch(() => undefined);
  }

  addLink(link: Link): void {
    this.links.add(link);
    // Neo.mjs drops the replies that it writes while its newest socket is still connecting.
    this.#pending.repeat();
  }

  /** Calls a method of Sightline's client. The result is typed, but it is not checked: a page can lie. */
  request<Name extends keyof PageMethods>(
    method: Name,
    params: ParamsOf<PageMethods[Name]>,
    options?: RequestOptions,
  ): Promise<ResultOf<PageMethods[Name]>> {
    return this.peer<PageMethods>().request(method, params, options);
  }

  /** Types the session's requests by another map of methods, such as that of Neo.mjs's client. */
  peer<Methods>(): Peer<Methods> {
    return { request: this.#request.bind(this) } as Peer<Methods>;
  }

  async #request(method: string, params: object, options: RequestOptions = {}): Promise<unknown> {
    const { signal, repeatable, timeoutMs = this.#settings.current.callTimeoutMs } = options;
    const json = isLarge(params) ? await inSlices(stringifyJson(params)) : JSON.stringify(params);
    this.gone.throwIfAborted();
    const send = (id: number): void =>
      [...this.links]
        .at(-1)
        ?.send(`{"jsonrpc":"2.0","id":${id},"method":${JSON.stringify(method)},"params":${json}}`);
    const onTimeout = (): ToolError => {
      this.#setHealth('unresponsive');
      return new ToolError(
        'TIMEOUT',
        `${this.appName} did not answer ${method} within ${timeoutMs} ms. It may still carry it out.`,
        'The app may be busy or stopped at a breakpoint. Check its state before calling again.',
      );
    };
    return this.#pending.open(send, { signal, timeoutMs, repeatable, onTimeout });
  }

  /** Takes one frame from the app. Returns why it was refused, if it was. */
  *receive(frame: string | Buffer): Steps<string | undefined> {
    const message = yield* tryParseJsonInSteps(frame);
    if (!isRecord(message)) return 'A frame must be one JSON-RPC object.';
    this.#setHealth('ok');

    if (isTooDeep(message)) {
      const problem = `The app sent JSON nested deeper than ${MAX_JSON_DEPTH} levels.`;
      this.#pending.end(message.id, {
        error: new ToolError('TOO_LARGE', problem, 'Ask for a smaller part.'),
      });
      return problem;
    }
    if (typeof message.method === 'string') return this.#takeNotification(message.method, message.params);
    if (message.id === undefined) return 'A frame must have a method or an id.';
    this.#pending.end(
      message.id,
      message.error ? { error: responseError(message.error) } : { result: message.result },
    );
    return undefined;
  }

  setWindow(window: AppWindow): void {
    const connectedAt = this.windows.get(window.windowId)?.connectedAt;
    if (connectedAt === undefined && this.windows.size >= MAX_WINDOWS) return;
    this.windows.set(window.windowId, { ...window, connectedAt: connectedAt ?? Date.now() });
    this.emit('changed');
  }

  removeWindow(windowId: string): void {
    if (this.windows.delete(windowId)) this.emit('changed');
  }

  end(cause: string): void {
    const error = new ToolError(
      'APP_GONE',
      `${this.appName} went away (${cause}). A call that was under way may not have finished.`,
      'get_worker_topology lists the apps that are connected now.',
    );
    this.#ended.abort(error);
    this.#pending.failAll(error);
  }

  toJSON(): SessionInfo {
    const { id: sessionId, appName, origin, pageId, framework, connectedAt, registration, drag } = this;
    const windows = [...this.windows.values()];
    return {
      sessionId,
      appName,
      origin,
      pageId,
      framework,
      connectedAt,
      health: this.#health,
      registration,
      windows,
      drag,
    };
  }

  #takeNotification(method: string, params: unknown): string | undefined {
    let notification: Notification | undefined;
    try {
      notification = parseNotification(method, params);
    } catch {
      return `The params of ${method} are malformed.`;
    }
    if (!notification) return undefined;
    this.#apply(notification);
    this.emit('notification', notification);
    return undefined;
  }

  #apply({ method, params }: Notification): void {
    switch (method) {
      case 'console_log':
        this.#console.add(this.id, params);
        return;
      case 'window_connected':
        this.setWindow(params);
        return;
      case 'window_disconnected':
        this.removeWindow(params.windowId);
        return;
      case 'register':
        this.registration = { ...params, appWorkerId: this.id };
        this.emit('registered');
        break;
      case 'drag_active':
        this.drag = params;
        break;
      default:
        return;
    }
    this.emit('changed');
  }

  #setHealth(health: SessionInfo['health']): void {
    if (health === this.#health) return;
    this.#health = health;
    this.emit('changed');
  }
}
