import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { type BrowsingContext, UNKNOWN } from '../../../apps/bridge/browsing-context.ts';
import { Inbox } from '../../../base/async/inbox.ts';
import type { Cdp } from '../cdp.ts';
import { BINDING, type FrameLink, linkFrame } from './app-link.ts';
import type { Frame } from './frames.ts';
import type { Page } from './page.ts';

const MAX_SESSIONS = 50;

/** Gives each iframe of a tab a session. It has no `pageId`, because the browser tools take the whole tab. */
export class FrameSessions {
  readonly #page: Page;
  readonly #inbox = new Inbox();
  readonly #links = new Map<Frame, FrameLink>();
  readonly #refused = new WeakSet<Frame>();
  readonly #contexts = new Map<string, BrowsingContext>();
  #count = 0;

  constructor(page: Page) {
    this.#page = page;
    page.frames.on('removed', (frame) => {
      this.#links.get(frame)?.detach('its frame navigated, reloaded or was removed');
      this.#links.delete(frame);
      if (frame.id === page.frames.mainId) this.#contexts.clear();
    });
  }

  follow(cdp: Cdp): void {
    cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      const frame = name === BINDING ? this.#page.frames.withContext(cdp, executionContextId) : undefined;
      const link = frame && frame !== this.#page.frames.main ? this.#linkOf(frame) : undefined;
      if (link) this.#inbox.add(payload.length, link.session.receive(payload));
    });
    cdp.on(
      'Page.frameDetached',
      ({ frameId, reason }) => reason === 'remove' && this.#contexts.delete(frameId),
    );
  }

  sessionOf(frame: Frame | undefined): AppSession | undefined {
    return frame && this.#links.get(frame)?.session;
  }

  #linkOf(frame: Frame): FrameLink | undefined {
    if (this.#links.has(frame) || this.#refused.has(frame)) return this.#links.get(frame);
    if (this.#links.size >= MAX_SESSIONS || !/^https?:/.test(frame.origin)) {
      this.#refused.add(frame);
      return undefined;
    }
    const { context, ownership } = this.#page;
    const link = linkFrame(context.bridge, frame, { context: this.#contextOf(frame.id), tabs: [ownership] });
    this.#links.set(frame, link);
    return link;
  }

  #contextOf(frameId: string): BrowsingContext {
    const { frames, link, id } = this.#page;
    if (frameId === frames.mainId) return link.context;
    const parentId = frames.parentIdOf(frameId);
    const context = this.#contexts.get(frameId) ?? {
      id: `${id}.${++this.#count}`,
      parent: parentId === undefined ? UNKNOWN : this.#contextOf(parentId),
    };
    this.#contexts.set(frameId, context);
    return context;
  }
}
