import { EventEmitter } from 'node:events';
import type { Point } from '../../../../client/page/types.ts';
import { head } from '../../../base/text/text.ts';
import type { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import type { InTabs, Ownership } from '../../../core/agents/ownership.ts';
import type { Tab } from '../backend.ts';
import type { Cdp } from '../cdp.ts';
import { PageClock } from '../clock/page-clock.ts';
import type { BrowserDependencies } from '../dependencies.ts';
import { ActionState } from './action-state.ts';
import { appAt } from './addresses.ts';
import { AppLink, BINDING } from './app-link.ts';
import { ApprovedOrigins } from './approved-origins.ts';
import { BrowserUi } from './browser-ui.ts';
import { Clients } from './clients.ts';
import type { PageLine } from './console.ts';
import { Emulation } from './emulation.ts';
import { FrameSessions } from './frame-sessions.ts';
import { Frames } from './frames.ts';
import { Health } from './health.ts';
import { Interception } from './interception.ts';
import { Loading } from './loading.ts';
import { NavigationGuard } from './navigation-guard.ts';
import { NetworkLog } from './network-log.ts';
import { Permissions } from './permissions.ts';
import { setUpPage } from './set-up.ts';
import { SignIn } from './sign-in.ts';

export interface PageOptions {
  id: string;
  tab: Tab;
  owner: Agent;
  opener?: Page;
  /** The script that runs first in every frame. */
  client: string;
  nextRefPrefix: () => string;
}

interface PageEvents {
  changed: [];
  /** A new document in the main frame. */
  document: [];
  error_line: [PageLine];
  popup: [Page];
  /** A navigation was not let through. */
  refused: [ToolError];
  /** Where in the viewport an agent acts. */
  pointed: [Point];
}

/** One tab, with all that is known of it. The tools are in `../tools/`. */
export class Page extends EventEmitter<PageEvents> {
  readonly id: string;
  readonly tab: Tab;
  readonly cdp: Cdp;
  readonly opener?: Page;
  readonly context: BrowserDependencies;
  readonly frames: Frames;
  readonly loading: Loading;
  readonly health: Health;
  readonly origins: ApprovedOrigins;
  readonly link: AppLink;
  readonly frameSessions: FrameSessions;
  readonly clients: Clients;
  readonly ownership: Ownership;
  /** The agent whose cookies and storage the tab has, whoever owns it now. Undefined for the person's. */
  readonly partition?: string;
  readonly network = new NetworkLog();
  readonly requests: Interception;
  readonly emulation: Emulation;
  readonly clock = new PageClock(this);
  readonly permissions: Permissions;
  readonly ui: BrowserUi;
  readonly signIn: SignIn;
  readonly guard: NavigationGuard;
  readonly action = new ActionState();
  /** Resolves once the protocol's domains are enabled and the page is running. */
  readonly prepared: Promise<void>;
  title = '';
  #hotPatching?: boolean;

  constructor(context: BrowserDependencies, { id, tab, owner, opener, client, nextRefPrefix }: PageOptions) {
    super();
    this.setMaxListeners(0);
    [this.context, this.id, this.tab, this.cdp, this.opener] = [context, id, tab, tab.cdp, opener];
    const { settings, bridge } = context;
    const onChange = (): void => void this.emit('changed');
    this.ownership = { pageId: id, owner, since: 0, takenOver: false };
    this.partition = opener ? opener.partition : owner.isPerson ? undefined : owner.name;
    this.origins = new ApprovedOrigins(settings, opener?.origins);
    this.link = new AppLink(bridge, this.ownership, onChange, opener?.link);
    this.loading = new Loading(this.cdp, (frameId) => frameId === this.frames.mainId, onChange);
    this.health = new Health(this.cdp, {
      settings,
      onChange,
      awaitedUrl: () => (this.loading.phase === 'leaving' ? this.loading.destination : undefined),
      isAskingPerson: () => this.origins.asking > 0,
    });
    this.frames = new Frames(tab.targetId, nextRefPrefix, this.health.bound);
    this.frameSessions = new FrameSessions(this);
    this.clients = new Clients(this.frames, onChange);
    this.requests = new Interception({
      mayLoad: (frameId, url) => {
        this.clients.noteDocument(url);
        return this.guard.mayLoad(frameId, url);
      },
      relay: tab.relay,
      mayHoldWorkers: () => !this.isBorrowed,
      onAnswered: (requestId) => this.network.noteMocked(requestId),
    });
    this.emulation = new Emulation(tab, this.requests, () => this.frames.main?.origin);
    this.permissions = new Permissions(this);
    this.ui = new BrowserUi(this);
    this.signIn = new SignIn(this);
    this.#followMainFrame();
    this.guard = new NavigationGuard(this);
    this.prepared = setUpPage(this, client);
  }

  get url(): string {
    return this.loading.url;
  }

  /** The name that the policy's rules know the page by. */
  get app(): string {
    return this.link.session?.place.app ?? appAt(this.url);
  }

  get tabs(): InTabs['tabs'] {
    return [this.ownership];
  }

  get owner(): Agent {
    return this.ownership.owner;
  }

  get takenOver(): boolean {
    return this.ownership.takenOver;
  }

  /**
   * The page that opened this one, if both have the same owner. Only then is it told about this
   * page's events.
   */
  get ownOpener(): Page | undefined {
    return this.opener?.owner.name === this.owner.name ? this.opener : undefined;
  }

  /** Whether the tab uses another owner's cookies, and so shares workers with that owner's tabs. */
  get isBorrowed(): boolean {
    return !this.owner.isPerson && this.partition !== this.owner.name;
  }

  /** Whether the user owns the tab or has taken it over. */
  get isPersons(): boolean {
    return this.owner.isPerson || this.takenOver;
  }

  get hotPatching(): boolean {
    return this.#hotPatching ?? this.context.settings.current.allowHotPatching;
  }

  set hotPatching(isOn: boolean) {
    this.#hotPatching = isOn;
    this.emit('changed');
  }

  get state(): 'ready' | 'loading' | 'dialog' | 'unresponsive' | 'crashed' {
    const { condition, dialog } = this.health;
    if (dialog) return 'dialog';
    if (condition !== 'sound') return condition;
    return this.loading.phase === 'idle' ? 'ready' : 'loading';
  }

  /** Resolves to whether the condition came true in time. Time in which the person is being asked does not count. */
  async until(isMet: () => boolean, timeoutMs: number): Promise<boolean> {
    let deadline = performance.now() + timeoutMs;
    while (!isMet()) {
      const obstacle = this.health.obstacle();
      if (obstacle) throw obstacle;
      if (this.origins.asking > 0) deadline = performance.now() + Math.max(timeoutMs, 1000);
      if (performance.now() >= deadline) return false;
      await new Promise<void>((resolve) => {
        const wake = (): void => {
          clearTimeout(timer);
          this.off('changed', wake);
          resolve();
        };
        const timer = setTimeout(wake, Math.min(deadline - performance.now(), 50));
        this.on('changed', wake);
      });
    }
    return true;
  }

  /**
   * Reads what CDP has no event for: the title, and whether a Neo.mjs worker is about to connect.
   */
  async refresh(): Promise<{ isNeo: boolean }> {
    const { title, neoWindowId } = await this.frames.requireMain().call('about');
    if (neoWindowId) this.link.expectNeo(neoWindowId);
    this.setTitle(title);
    return { isNeo: neoWindowId !== undefined };
  }

  setTitle(title: string): void {
    if (title === this.title) return;
    this.title = head(title, 300);
    this.emit('changed');
  }

  #followMainFrame(): void {
    const { cdp, frames, link } = this;
    cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      this.action.touchedAt = performance.now();
      if (name === BINDING && frames.main?.contextId === executionContextId)
        link.receive(frames.main, payload);
    });
    frames.on('added', (frame) => {
      if (frame !== frames.main) return;
      this.loading.noteDocument(frame.origin);
      this.emit('document');
    });
    frames.on('removed', ({ id }) => {
      if (id !== frames.mainId) return;
      this.title = '';
      this.action.isHeldByDialog = false;
      link.end(cdp.isClosed ? 'its page was closed' : 'its page navigated, reloaded or crashed');
    });
    cdp.on('Page.loadEventFired', () => void this.refresh().catch(() => undefined));
  }
}
