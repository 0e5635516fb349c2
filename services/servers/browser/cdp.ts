import { EventEmitter } from 'node:events';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';

type Commands = ProtocolMapping.Commands;
type Events = ProtocolMapping.Events & { closed: [] };

const INPUT_EVENT = /^Input\.(dispatch(Mouse|Key)Event|insertText)$/;

export type Transmit = (method: string, params: object, sessionId?: string) => Promise<unknown>;

export class CdpClosed extends Error {
  override readonly message = 'The page or frame has closed.';
}

/** One session of the Chrome DevTools Protocol, over any transport. */
export class Cdp extends EventEmitter<{ [Name in keyof Events]: Events[Name] }> {
  readonly #transmit: Transmit;
  readonly #sessionId?: string;
  /** All sessions on the transport, by id. The root session's key is `undefined`. */
  readonly #sessions: Map<string | undefined, Cdp>;
  readonly #waiting = new Set<(error: Error) => void>();
  /** Called before each command. It throws to refuse the command. */
  guard?: (method: string) => void;
  /** Decides when each input event is sent. Without it, they are sent at once. */
  pacer?: (params: object, send: () => Promise<unknown>) => Promise<unknown>;

  constructor(transmit: Transmit, sessionId?: string, sessions = new Map<string | undefined, Cdp>()) {
    super();
    this.setMaxListeners(0);
    this.#transmit = transmit;
    this.#sessionId = sessionId;
    this.#sessions = sessions.set(sessionId, this);
    this.on('Target.detachedFromTarget', (child) => sessions.get(child.sessionId)?.close());
  }

  get isClosed(): boolean {
    return this.#sessions.get(this.#sessionId) !== this;
  }

  send<Method extends keyof Commands>(
    method: Method,
    ...[params]: Commands[Method]['paramsType']
  ): Promise<Commands[Method]['returnType']> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new CdpClosed();
      this.guard?.(method);
      this.#waiting.add(reject);
      (this.#send(method, params ?? {}) as Promise<Commands[Method]['returnType']>)
        .then(resolve, reject)
        .finally(() => this.#waiting.delete(reject));
    });
  }

  /**
   * Sends a command and ignores failure. Use it where the only failure is that the page, frame or
   * request has gone.
   */
  post<Method extends keyof Commands>(method: Method, ...params: Commands[Method]['paramsType']): void {
    this.send(method, ...params).catch(() => undefined);
  }

  child(sessionId: string): Cdp {
    const child = new Cdp(this.#transmit, sessionId, this.#sessions);
    const close = (): void => child.close();
    this.once('closed', close);
    child.once('closed', () => this.off('closed', close));
    return child;
  }

  /** Hands an event from the transport to its session. */
  receive(method: string, params: unknown, sessionId?: string): void {
    (this.#sessions.get(sessionId) as EventEmitter | undefined)?.emit(method, params);
  }

  close(): void {
    if (this.isClosed) return;
    this.#sessions.delete(this.#sessionId);
    for (const reject of this.#waiting) reject(new CdpClosed());
    this.emit('closed');
  }

  #send(method: string, params: object): Promise<unknown> {
    if (!this.pacer || !INPUT_EVENT.test(method)) return this.#transmit(method, params, this.#sessionId);
    return this.pacer(params, () => {
      this.guard?.(method);
      return this.#transmit(method, params, this.#sessionId);
    });
  }
}
