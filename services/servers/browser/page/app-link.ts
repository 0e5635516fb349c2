import { randomUUID } from 'node:crypto';
import type { ConsoleMessage } from '../../../../client/protocol.ts';
import type { AppIdentity, AppSession } from '../../../apps/bridge/app-session.ts';
import type { Bridge } from '../../../apps/bridge/bridge.ts';
import type { BrowsingContext } from '../../../apps/bridge/browsing-context.ts';
import type { LineSource } from '../../../apps/bridge/console-log.ts';
import { Inbox } from '../../../base/async/inbox.ts';
import type { Steps } from '../../../base/async/slices.ts';
import { tryParseJsonInSteps } from '../../../base/json/json-parser.ts';
import { isRecord } from '../../../base/json/json.ts';
import { head } from '../../../base/text/text.ts';
import type { Ownership } from '../../../core/agents/ownership.ts';
import type { Frame } from './frames.ts';

export const BINDING = '__sightlineSend';

export interface FrameLink {
  frame: Frame;
  session: AppSession;
  detach(cause: string): void;
}

/**
 * Links a page to its bridge session. The injected client uses a CDP binding, which no Content
 * Security Policy can block. A Neo.mjs app connects from its worker instead, and that session
 * replaces the injected client's.
 */
export class AppLink {
  readonly context: BrowsingContext;
  readonly #bridge: Bridge;
  readonly #ownership: Ownership;
  readonly #pageId: string;
  readonly #onChange: () => void;
  readonly #inbox = new Inbox();
  #own?: FrameLink;
  #neo?: AppSession;
  #neoWindowId?: string;
  #lastSessionId?: string;

  constructor(bridge: Bridge, ownership: Ownership, onChange: () => void, opener?: AppLink) {
    this.context = { id: ownership.pageId, opener: opener && opener.context };
    this.#bridge = bridge;
    this.#ownership = ownership;
    this.#pageId = ownership.pageId;
    this.#onChange = onChange;
  }

  get session(): AppSession | undefined {
    return this.#neo ?? this.#own?.session;
  }

  get isNeo(): boolean {
    return this.#neo !== undefined;
  }

  /** Handles a bridge message from the main document. */
  receive(frame: Frame, text: string): void {
    if (this.#neo) {
      this.#inbox.add(text.length, receiveIfConsole(this.#neo, text));
      return;
    }
    if (!/^https?:/.test(frame.origin)) return;
    if (this.#own?.frame !== frame) this.#attach(frame);
    if (this.#own) this.#inbox.add(text.length, this.#own.session.receive(text));
  }

  /** Adds a console line. Between two documents, it goes to the session that has just ended. */
  log(line: Omit<ConsoleMessage, 'timestamp'>, source?: LineSource): void {
    const id = this.session?.id ?? this.#lastSessionId;
    if (id) this.#bridge.console.add(id, { ...line, timestamp: Date.now() }, source);
  }

  /** Watches for the Neo.mjs worker session that registers this window id. A loading app has no real id yet. */
  expectNeo(windowId: string): void {
    if (this.#neoWindowId === windowId) return;
    if (this.#neoWindowId === undefined) this.#bridge.sessions.on('changed', this.#lookForNeo);
    this.#neoWindowId = windowId;
    this.#lookForNeo();
  }

  end(cause: string): void {
    this.#bridge.sessions.off('changed', this.#lookForNeo);
    this.#lastSessionId = this.session?.id ?? this.#lastSessionId;
    // A SharedWorker lives on for its other windows, and hears nothing of a tab that is closed for it.
    if (this.#neoWindowId) this.#neo?.removeWindow(this.#neoWindowId);
    if (this.#neo?.pageId === this.#pageId) this.#neo.pageId = this.#neo.context = undefined;
    this.#own?.detach(cause);
    this.#own = this.#neo = this.#neoWindowId = undefined;
    this.#onChange();
  }

  #attach(frame: Frame): void {
    this.#own = linkFrame(this.#bridge, frame, {
      pageId: this.#pageId,
      context: this.context,
      tabs: [this.#ownership],
    });
    this.#onChange();
  }

  readonly #lookForNeo = (): void => {
    const found = this.#bridge.sessions.list().find(({ windows }) => windows.has(this.#neoWindowId ?? ''));
    if (!found || found === this.#neo) return;
    const own = this.#own;
    [this.#neo, this.#own] = [found, undefined];
    found.pageId = this.#pageId;
    found.context = this.context;
    for (const line of (own && this.#bridge.console.read(own.session.id)?.lines) ?? []) {
      if (line.sessionId === own?.session.id) this.#bridge.console.add(found.id, line);
    }
    own?.detach(`it is a Neo.mjs app, whose session is ${found.id}`);
    this.#bridge.sessions.emit('changed');
    this.#onChange();
  };
}

/** Starts the session of the client that was injected into a document. */
export function linkFrame(
  bridge: Bridge,
  frame: Frame,
  where: Pick<AppIdentity, 'pageId' | 'context' | 'tabs'>,
): FrameLink {
  const send = (text: string): void => {
    frame.cdp.post('Runtime.callFunctionOn', {
      functionDeclaration: '(text) => void __sightline.receive(text)',
      arguments: [{ value: text }],
      executionContextId: frame.contextId,
    });
  };
  // The app is named after its host, which the page cannot fake, so that a title cannot evade a policy rule.
  const appName = head(new URL(frame.origin).host, 200);
  const identity = { id: randomUUID(), appName, origin: frame.origin, ...where };
  return { frame, ...bridge.sessions.attach(identity, { send }) };
}

function* receiveIfConsole(session: AppSession, text: string): Steps<void> {
  const message = yield* tryParseJsonInSteps(text);
  if (isRecord(message) && message.method === 'console_log') yield* session.receive(text);
}
