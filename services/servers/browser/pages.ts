import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pTimeout from 'p-timeout';
import { PACKAGE_ROOT } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../../core/agents/agent.ts';
import { maySee, owns } from '../../core/agents/ownership.ts';
import type { Backend, Tab } from './backend.ts';
import type { BrowserDependencies } from './dependencies.ts';
import { Page } from './page/page.ts';
import { CLIENT_URL } from './page/set-up.ts';
import { clearStoppedAction } from './page/stopping.ts';
import { RefPrefixes } from './ref-prefixes.ts';
import { placeSession } from './session-placement.ts';
import { Diagnoses } from './tracing/diagnoses.ts';

export const MAX_PAGES_PER_AGENT = 20;
const MAX_PAGES = 100;

/** The timeline leaves out the hundreds of modules and images of a page, unless they fail. */
const TIMELINE_TYPES = ['document', 'fetch', 'xhr', 'websocket', 'eventsource'];

interface PagesEvents {
  opened: [Page];
  transferred: [Page, previous: Agent];
  changed: [];
}

/** Tracks every open page and its owner. The pipeline checks each call against that ownership. */
export class Pages extends EventEmitter<PagesEvents> {
  readonly backend: Backend;
  readonly refs = new RefPrefixes();
  readonly diagnoses = new Diagnoses();
  readonly #context: BrowserDependencies;
  readonly #byId = new Map<string, Page>();
  /** Least recently used first. */
  readonly #byUse = new Set<Page>();
  /**
   * The default page that was taken from each agent. The agent's calls then fail instead of
   * reaching another app.
   */
  readonly #lost = new Map<string, Page>();
  #client?: string;
  #count = 0;

  constructor(context: BrowserDependencies, backend: Backend) {
    super();
    this.setMaxListeners(0);
    this.#context = context;
    this.backend = backend;
    context.bridge.sessions.on('connected', (session) => placeSession(session, this));
    context.bridge.sessions.on('placed', () => context.pipeline.reviewTabs());
  }

  list(): Page[] {
    return [...this.#byId.values()];
  }

  find(pageId: string | undefined): Page | undefined {
    return this.#byId.get(pageId ?? '');
  }

  /** Lists an agent's pages, with the most recently used last. */
  of(agent: Agent): Page[] {
    return [...this.#byUse].filter(({ ownership }) => owns(agent, ownership));
  }

  /** Returns the page that a call refers to, whoever owns it. */
  locate(agent: Agent, pageId: string | undefined): Page | undefined {
    return pageId === undefined ? (this.#lost.get(agent.name) ?? this.of(agent).at(-1)) : this.find(pageId);
  }

  /** Works like `locate`, but returns only a page that the agent may see. */
  peek(agent: Agent, pageId: string | undefined): Page | undefined {
    const page = this.locate(agent, pageId);
    return page && maySee(agent, page) ? page : undefined;
  }

  /**
   * Works like `peek`, but throws if there is no page, and makes the agent's own page its default.
   */
  choose(agent: Agent, pageId: string): Page {
    const page = this.peek(agent, pageId);
    if (!page) throw this.missing(agent, pageId);
    if (owns(agent, page.ownership)) this.#use(page, agent);
    return page;
  }

  /**
   * Lists the pages that change owner together: an agent's page and its popups. The user's pages
   * move one at a time.
   */
  groupOf(page: Page): Page[] {
    const rootOf = (member: Page): Page => (member.opener ? rootOf(member.opener) : member);
    return page.owner.isPerson
      ? [page]
      : this.of(page.owner).filter((other) => rootOf(other) === rootOf(page));
  }

  /** `partition` names the cookies and storage that the tab is to have. */
  async open(agent: Agent, partition = agent.isPerson ? undefined : agent.name): Promise<Page> {
    if (this.#byId.size >= MAX_PAGES) {
      throw new ToolError(
        'TOO_LARGE',
        `${MAX_PAGES} pages are open, which is the limit.`,
        'Close some with close_page.',
      );
    }
    const page = this.#add(await this.backend.openTab(partition), agent);
    try {
      await page.health.bound(page.prepared, this.#context.settings.current.callTimeoutMs);
    } catch (error) {
      await this.close(page);
      throw error;
    }
    this.#use(page, agent);
    return page;
  }

  async close(page: Page): Promise<void> {
    const closed = new Promise<void>((resolve) => page.cdp.once('closed', resolve));
    if (page.cdp.isClosed) return;
    page.tab.close();
    // Chromium is slow to close a stuck page, so the session is closed after a second anyway.
    await pTimeout(closed, { milliseconds: 1000, fallback: () => page.cdp.close() });
  }

  /**
   * Gives a page to an agent, or back to the person. The tab keeps its cookies and storage, which is how an
   * agent comes to be signed in. Its traffic, console lines and emulation do not go with it.
   */
  async handTo(page: Page, agent: Agent): Promise<void> {
    const previous = page.owner;
    if (owns(agent, page.ownership)) return;
    const group = this.groupOf(page);
    const current = this.peek(previous, undefined);
    if (current && group.includes(current) && !previous.isPerson) this.#lost.set(previous.name, current);
    for (const member of group) {
      Object.assign(member.ownership, { owner: agent, since: performance.now(), takenOver: false });
      member.network.clear();
      member.ui.unreported.clear();
      member.origins.startAt(member.url);
    }
    this.#use(page, agent);
    this.#announce(group);
    for (const member of group) this.emit('transferred', member, previous);
    await Promise.all(
      group.flatMap((member) => [this.#endEmulation(member), member.clock.reset().catch(() => undefined)]),
    );
  }

  setTakenOver(page: Page, isTakenOver: boolean): void {
    const group = this.groupOf(page);
    for (const member of group) {
      // The user may have moved to another site meanwhile, and the agent is allowed to continue
      // there.
      if (member.takenOver && /^https?:/.test(member.url)) member.origins.approve(member.url);
      member.ownership.takenOver = isTakenOver && !member.owner.isPerson;
    }
    this.#announce(group);
  }

  missing(agent: Agent, pageId: string | undefined): ToolError {
    const own = this.of(agent).map(({ id, url }) => `${id} (${url})`);
    return new ToolError(
      'NOT_FOUND',
      pageId === undefined ? 'You have no open page.' : `No open page has the id ${pageId}.`,
      own.length > 0 ? `Your pages: ${own.join(', ')}.` : 'Open one with open_page.',
    );
  }

  #announce(changed: Page[]): void {
    // This makes the pipeline stop the calls that may no longer use these pages.
    this.#context.bridge.sessions.emit('placed');
    for (const page of changed) {
      clearStoppedAction(page);
      // An agent's click must not open the system's file chooser, and the person's must.
      page.cdp.post('Page.setInterceptFileChooserDialog', { enabled: !page.isPersons });
      page.emit('changed');
    }
  }

  async #endEmulation(page: Page): Promise<void> {
    if (Object.keys(page.emulation.current).length === 0) return;
    const ending = Promise.all([page.permissions.revoke(), page.emulation.set({})]);
    // A page that is blocked by a dialog applies the change once the dialog closes.
    await page.health.bound(ending).catch(() => undefined);
    page.emit('changed');
  }

  #add(tab: Tab, owner: Agent, opener?: Page): Page {
    this.#client ??= `${readFileSync(join(PACKAGE_ROOT, 'dist/client/injected.js'), 'utf8')}\n//# sourceURL=${CLIENT_URL}`;
    const id = `p${++this.#count}`;
    const nextRefPrefix = (): string => this.refs.next(id);
    const page = new Page(this.#context, { id, tab, owner, opener, client: this.#client, nextRefPrefix });
    this.#byId.set(id, page);
    tab.onPopup = (popup) => this.#adoptPopup(popup, page);
    page.on('changed', () => {
      this.#pointAtCurrent(page.owner);
      this.emit('changed');
    });
    page.network.on('ended', ({ summary: { type, method, url, status } }) => {
      if (!TIMELINE_TYPES.includes(type) && (status ?? 0) < 400) return;
      this.#context.timeline.addRequest({ pageId: id, agent: page.owner.name, method, url, status });
    });
    tab.cdp.once('closed', () => {
      this.#byId.delete(id);
      this.#byUse.delete(page);
      for (const [name, lost] of this.#lost) {
        if (lost !== page) continue;
        this.#lost.delete(name);
        const loser = this.#context.agents.find(name);
        if (loser) this.#pointAtCurrent(loser);
      }
      page.emit('changed');
    });
    this.emit('opened', page);
    return page;
  }

  /** A popup does not become the default page: the agent's next call is meant for the page that it knows. */
  #adoptPopup(tab: Tab, opener: Page): void {
    // A popup that opens while the user controls the tab belongs to the user.
    const owner = opener.isPersons ? this.#context.agents.person : opener.owner;
    if (this.#byId.size >= MAX_PAGES || this.of(owner).length >= 2 * MAX_PAGES_PER_AGENT) {
      tab.cdp.post('Runtime.runIfWaitingForDebugger');
      tab.close();
      return;
    }
    const popup = this.#add(tab, owner, opener);
    popup.prepared.catch(() => undefined);
    const current = this.of(owner).at(-1) ?? popup;
    this.#byUse.add(popup).delete(current);
    this.#byUse.add(current);
    opener.emit('popup', popup);
    this.emit('changed');
  }

  #use(page: Page, agent: Agent): void {
    page.ownership.owner = agent;
    this.#lost.delete(agent.name);
    this.#byUse.delete(page);
    this.#byUse.add(page);
    this.#pointAtCurrent(agent);
  }

  /**
   * Updates the agent's default session. Between two documents it keeps the old one, so that a call
   * fails instead of reaching another app.
   */
  #pointAtCurrent(agent: Agent): void {
    if (this.#lost.has(agent.name)) return;
    const current = this.of(agent).at(-1);
    const sessionId = current?.link.session?.id;
    agent.pageSessionId = current && (sessionId ?? agent.pageSessionId);
    if (sessionId) agent.noteSession(sessionId);
  }
}
