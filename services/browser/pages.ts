import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Agent } from '../agents/agent.ts';
import type { HostContext } from '../host/context.ts';
import { PACKAGE_ROOT } from '../host/package.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import type { Backend, Tab } from './backend.ts';
import { Page } from './page/page.ts';
import { RefPrefixes } from './ref-prefixes.ts';

export const MAX_PAGES_PER_AGENT = 20;
const MAX_PAGES = 100;

/** The timeline leaves out the hundreds of modules and images of a page, unless they fail. */
const TIMELINE_TYPES = ['document', 'fetch', 'xhr', 'websocket', 'eventsource'];

/** Every open page, and whose it is. An agent is known by its name, so it finds its pages again. */
export class Pages extends EventEmitter<{ opened: [Page]; changed: [] }> {
  readonly backend: Backend;
  readonly refs = new RefPrefixes();
  readonly #context: HostContext;
  readonly #byId = new Map<string, Page>();
  /** Least recently used first. */
  readonly #byUse = new Set<Page>();
  #client?: string;
  #count = 0;

  constructor(context: HostContext, backend: Backend) {
    super();
    this.setMaxListeners(0);
    this.#context = context;
    this.backend = backend;
  }

  list(): Page[] {
    return [...this.#byId.values()];
  }

  find(pageId: string | undefined): Page | undefined {
    return this.#byId.get(pageId ?? '');
  }

  /** The one that the agent last opened or used comes last. */
  of(agent: Agent): Page[] {
    return [...this.#byUse].filter(({ owner }) => owner.name === agent.name);
  }

  /** The page that a call means, if the agent may have it. */
  peek(agent: Agent, pageId: string | undefined): Page | undefined {
    const page = pageId === undefined ? this.of(agent).at(-1) : this.find(pageId);
    return agent.isPerson || page?.owner.name === agent.name ? page : undefined;
  }

  /** The same, which becomes the agent's default page; or an error that says why there is none. */
  choose(agent: Agent, pageId: string | undefined): Page {
    const page = this.peek(agent, pageId);
    if (!page) throw this.#missing(agent, pageId);
    if (page.owner.name === agent.name) this.#use(page, agent);
    return page;
  }

  async open(agent: Agent): Promise<Page> {
    if (this.#byId.size >= MAX_PAGES) {
      throw new ToolError(
        'TOO_LARGE',
        `${MAX_PAGES} pages are open, which is the limit.`,
        'Close some with close_page.',
      );
    }
    const page = this.#add(await this.backend.openTab(agent.isPerson ? undefined : agent.name), agent);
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
    // A page that is stuck takes Chromium a while to end, and is of no use meanwhile.
    const timer = setTimeout(() => page.cdp.close(), 1000);
    await closed;
    clearTimeout(timer);
  }

  /** The tab keeps its cookies and storage, which is how an agent comes to be signed in. */
  handTo(page: Page, agent: Agent): void {
    const previous = page.owner;
    this.#use(page, agent);
    this.#pointAtCurrent(previous);
    this.setTakenOver(page, false);
  }

  setTakenOver(page: Page, isTakenOver: boolean): void {
    page.takenOver = isTakenOver && !page.owner.isPerson;
    // An agent's click must not open the system's file chooser, and the person's must.
    page.cdp.post('Page.setInterceptFileChooserDialog', { enabled: !page.isPersons });
    page.emit('changed');
  }

  #add(tab: Tab, owner: Agent, opener?: Page): Page {
    this.#client ??= `${readFileSync(join(PACKAGE_ROOT, 'dist/client/injected.js'), 'utf8')}\n//# sourceURL=sightline:client`;
    const id = `p${++this.#count}`;
    const nextRefPrefix = (): string => this.refs.next(id);
    const page = new Page(this.#context, { id, tab, owner, opener, client: this.#client, nextRefPrefix });
    this.#byId.set(id, page);
    tab.onPopup = (popup) => this.#adoptPopup(popup, page);
    page.on('changed', () => {
      if (page.link.session) page.link.session.takenOver = page.takenOver;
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
      page.emit('changed');
    });
    this.emit('opened', page);
    return page;
  }

  /** A popup does not become the default page: the agent's next call is meant for the page that it knows. */
  #adoptPopup(tab: Tab, opener: Page): void {
    if (this.#byId.size >= MAX_PAGES || this.of(opener.owner).length >= 2 * MAX_PAGES_PER_AGENT) {
      tab.cdp.post('Runtime.runIfWaitingForDebugger');
      tab.close();
      return;
    }
    const popup = this.#add(tab, opener.owner, opener);
    popup.prepared.catch(() => undefined);
    const current = this.of(opener.owner).at(-1) ?? opener;
    this.#byUse.add(popup);
    this.#use(current, opener.owner);
    opener.emit('popup', popup);
    this.emit('changed');
  }

  #use(page: Page, agent: Agent): void {
    page.owner = agent;
    this.#byUse.delete(page);
    this.#byUse.add(page);
    this.#pointAtCurrent(agent);
  }

  /** Between two documents it keeps the last session, so that a call fails and does not reach another app. */
  #pointAtCurrent(agent: Agent): void {
    const current = this.of(agent).at(-1);
    const sessionId = current?.link.session?.id;
    agent.pageSessionId = current && (sessionId ?? agent.pageSessionId);
    if (sessionId) agent.noteSession(sessionId);
  }

  #missing(agent: Agent, pageId: string | undefined): ToolError {
    const own = this.of(agent).map(({ id, url }) => `${id} (${url})`);
    const hint = own.length > 0 ? `Your pages: ${own.join(', ')}.` : 'Open one with open_page.';
    const owner = this.find(pageId)?.owner;
    if (owner) {
      const problem = `The page ${pageId ?? ''} belongs to ${owner.isPerson ? 'the person' : owner.name}.`;
      return new ToolError('FORBIDDEN', problem, `Only the person can hand it to you. ${hint}`);
    }
    return new ToolError(
      'NOT_FOUND',
      pageId === undefined ? 'You have no open page.' : `No open page has the id ${pageId}.`,
      hint,
    );
  }
}
