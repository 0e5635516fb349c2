import { EventEmitter } from 'node:events';
import pLimit from 'p-limit';
import type { Point } from '../../../../client/page/types.ts';
import { head } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import type { InTabs, Ownership } from '../../../core/agents/ownership.ts';
import type { Effect } from '../../../core/catalog/spec.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Tab } from '../backend.ts';
import type { Cdp } from '../cdp.ts';
import type { BrowserDependencies } from '../dependencies.ts';
import { AppLink, BINDING } from './app-link.ts';
import { BrowserUi } from './browser-ui.ts';
import { Clients } from './clients.ts';
import { followConsole, type PageLine } from './console.ts';
import { Emulation } from './emulation.ts';
import { Frames } from './frames.ts';
import { Health } from './health.ts';
import { Interception } from './interception.ts';
import { Loading } from './loading.ts';
import { runsCode } from './mock-effects.ts';
import { BODY_LIMITS, NetworkLog } from './network-log.ts';
import { Permissions } from './permissions.ts';
import { appAt, Sites } from './approved-origins.ts';
import { refuseStoppedAction } from './stopping.ts';

const STACK_FRAMES = 12;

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
  readonly sites: Sites;
  readonly link: AppLink;
  readonly clients: Clients;
  readonly ownership: Ownership;
  /** The agent whose cookies and storage the tab has, whoever owns it now. Undefined for the person's. */
  readonly partition?: string;
  readonly network = new NetworkLog();
  readonly requests: Interception;
  readonly emulation: Emulation;
  readonly permissions: Permissions;
  readonly ui: BrowserUi;
  /** Actions run one at a time, or each would report the other's effects. */
  readonly inTurn = pLimit(1);
  /** Resolves once the page is set up and let go. */
  readonly prepared: Promise<void>;
  title = '';
  /** The call that is acting on the page now, which answers for where the page goes. */
  actor?: Call;
  /** The call whose turn it is to act. */
  turn?: Call;
  /** The last address that was not let through. */
  blockedUrl?: string;
  /** Whether the last action was cut short by a dialog, so that the page still watches for its effects. */
  isMidAction = false;
  /** When an action last ended, or the page last answered a Neural Link call. */
  touchedAt = 0;
  #hotPatching?: boolean;

  constructor(context: BrowserDependencies, { id, tab, owner, opener, client, nextRefPrefix }: PageOptions) {
    super();
    this.setMaxListeners(0);
    [this.context, this.id, this.tab, this.cdp, this.opener] = [context, id, tab, tab.cdp, opener];
    const { settings, bridge } = context;
    const onChange = (): void => void this.emit('changed');
    this.ownership = { pageId: id, owner, since: 0, takenOver: false };
    this.partition = opener ? opener.partition : owner.isPerson ? undefined : owner.name;
    this.sites = new Sites(settings, opener?.sites);
    this.link = new AppLink(bridge, this.ownership, onChange);
    this.loading = new Loading(this.cdp, (frameId) => frameId === this.frames.mainId, onChange);
    this.health = new Health(this.cdp, {
      settings,
      onChange,
      awaitedUrl: () => (this.loading.phase === 'leaving' ? this.loading.destination : undefined),
      isAskingPerson: () => this.sites.asking > 0,
    });
    this.frames = new Frames(tab.targetId, nextRefPrefix, this.health.bound);
    this.clients = new Clients(this.frames, onChange);
    this.requests = new Interception({
      mayLoad: async (frameId, url) => {
        this.clients.noteDocument(url);
        return frameId === this.frames.mainId ? this.#mayLoad(url) : this.#mayFrame(url);
      },
      relay: tab.relay,
      mayHoldWorkers: () => !this.isBorrowed,
      onAnswered: (requestId) => this.network.noteMocked(requestId),
    });
    this.emulation = new Emulation(tab, this.requests, () => this.frames.main?.origin);
    this.permissions = new Permissions(this);
    this.ui = new BrowserUi(this);
    this.#followMainFrame();
    this.prepared = this.#prepare(client);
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

  /** The page that opened this one, while both have one owner. Only then does it hear of what happens here. */
  get ownOpener(): Page | undefined {
    return this.opener?.owner.name === this.owner.name ? this.opener : undefined;
  }

  /** Whether the tab has somebody else's cookies, and with them workers that serve that somebody's tabs. */
  get isBorrowed(): boolean {
    return !this.owner.isPerson && this.partition !== this.owner.name;
  }

  /** Whether the person is at the controls. */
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
      if (this.sites.asking > 0) deadline = performance.now() + Math.max(timeoutMs, 1000);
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

  /** Reads what no event tells of: the title, and whether a Neo.mjs worker is about to connect. */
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

  async #prepare(client: string): Promise<void> {
    const { cdp } = this;
    // The page behaves as the focused one without taking the person's keyboard.
    cdp.post('Emulation.setFocusEmulationEnabled', { enabled: true });
    // A page rendered ahead would arrive without a request to hold.
    cdp.post('Page.setPrerenderingAllowed', { isAllowed: false });
    await this.#instrument(cdp, client);
  }

  /** A new target stands still until it is let go, and answers only then, so nothing is awaited before. */
  async #instrument(cdp: Cdp, client: string, isWorker = false): Promise<void> {
    cdp.guard = (method) => refuseStoppedAction(this, method);
    this.network.follow(cdp, isWorker);
    cdp.on('Target.attachedToTarget', ({ sessionId, targetInfo: { type } }) => {
      const child = cdp.child(sessionId);
      if (type === 'iframe' || type === 'worker')
        this.#instrument(child, client, type === 'worker').catch(() => undefined);
      else if (type === 'service_worker' || type === 'shared_worker')
        this.emulation.followSharedWorker(child, type);
      else child.post('Runtime.runIfWaitingForDebugger');
    });
    const steps: Promise<unknown>[] = [cdp.send('Network.enable', BODY_LIMITS), this.emulation.follow(cdp)];
    if (!isWorker) {
      // In Electron, an iframe of another site that is made to wait is never let go.
      const waitForDebuggerOnStart = !this.tab.isEmbedded;
      this.frames.follow(cdp);
      followConsole(cdp, (line) => this.#takeLine(cdp, line));
      steps.push(
        cdp.send('Page.enable'),
        cdp.send('Runtime.enable'),
        // With Runtime enabled, V8 takes 200 frames for each Error, and React makes an Error for each element.
        cdp.send('Runtime.setMaxCallStackSizeToCapture', { size: STACK_FRAMES }),
        cdp.send('Log.enable'),
        cdp.send('Page.setInterceptFileChooserDialog', { enabled: !this.isPersons }),
        cdp.send('Runtime.addBinding', { name: BINDING }),
        this.ui.follow(cdp),
        cdp.send('Page.addScriptToEvaluateOnNewDocument', { source: client, runImmediately: true }),
        cdp.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart, flatten: true }),
        this.requests.follow(cdp),
      );
    }
    const attached = Promise.all([...steps, cdp.send('Runtime.runIfWaitingForDebugger')]);
    this.clients.follow(cdp, attached);
    await attached;
  }

  #followMainFrame(): void {
    const { cdp, frames, link } = this;
    cdp.on('Runtime.bindingCalled', ({ name, payload, executionContextId }) => {
      this.touchedAt = performance.now();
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
      [this.title, this.isMidAction] = ['', false];
      link.end(cdp.isClosed ? 'its page was closed' : 'its page navigated, reloaded or crashed');
    });
    cdp.on('Page.loadEventFired', () => void this.refresh().catch(() => undefined));
    cdp.on('Page.frameNavigated', ({ frame: { parentId, url } }) => {
      if (parentId) return;
      this.blockedUrl = undefined;
      // A service worker or a prefetch can deliver a site with no request to hold.
      if (!this.sites.allows(url) && !this.#letsPersonThrough(url))
        cdp.post('Page.navigate', { url: 'about:blank' });
    });
  }

  /** The client in the main document forwards that document's console by itself. */
  #takeLine(cdp: Cdp, line: PageLine): void {
    const { type, message, stack, contextId, source } = line;
    if (type === 'error' && source !== 'network') this.emit('error_line', line);
    const isForwarded =
      source === 'worker' ? this.link.isNeo : cdp === this.cdp && contextId === this.frames.main?.contextId;
    if (!isForwarded) this.link.log({ type, message, stack: type === 'error' ? stack : undefined });
  }

  /** What the policy says of the tab's owner using the app at an address, where no call is there to ask for. */
  #verdictAt(url: string, effect: Effect): string {
    const { name, copyOf, isPerson } = this.owner;
    const asked = { agent: name, tool: 'navigate_page', effect, app: appAt(url) };
    return isPerson ? 'allow' : this.context.policy.decide(asked, copyOf);
  }

  /** Mocks last through navigations, so their code would run in the next app too. */
  get #hasCodeMocks(): boolean {
    return this.emulation.current.mocks?.some(runsCode) ?? false;
  }

  #letsPersonThrough(url: string): boolean {
    return this.isPersons && /^https?:/.test(url);
  }

  /** Whether the policy treats the app at an address that way, and the app that the page is on otherwise. */
  #isRuled(url: string, verdict: 'ask' | 'deny'): boolean {
    const effects: Effect[] = this.#hasCodeMocks ? ['read', 'interact', 'code'] : ['read', 'interact'];
    return effects.some(
      (effect) => this.#verdictAt(url, effect) === verdict && this.#verdictAt(this.url, effect) !== verdict,
    );
  }

  /** Targets match in every iframe, so an app that the policy denies must not be in one. */
  #mayFrame(url: string): boolean {
    if (this.isPersons || !this.#isRuled(url, 'deny')) return true;
    const message = `[Sightline] An iframe of ${appAt(url)} was not loaded: the policy denies that app.`;
    this.link.log({ type: 'warn', message });
    return false;
  }

  async #mayLoad(url: string): Promise<boolean> {
    if (this.#letsPersonThrough(url)) return true;
    const actor = this.actor ?? this.ownOpener?.actor;
    try {
      if (!actor) {
        const isRuled = this.#isRuled(url, 'deny') || this.#isRuled(url, 'ask');
        if (this.sites.allows(url) && !isRuled) return true;
        const what = isRuled ? 'a rule of the policy holds back' : 'is not on loopback';
        const problem = `The page tried by itself to go to ${head(url, 300)}, which ${what}, and was stopped.`;
        throw new ToolError('FORBIDDEN', problem, 'To go there, ask with navigate_page.');
      }
      await this.sites.ask(url, actor);
      if (this.#hasCodeMocks && appAt(url) !== appAt(this.url)) await actor.checkDenial('code', appAt(url));
      return true;
    } catch (error) {
      const refusal = ToolError.from(error);
      this.blockedUrl = url;
      this.link.log({ type: 'warn', message: `[Sightline] ${refusal.message}` });
      for (const page of [this, this.ownOpener]) page?.emit('refused', refusal);
      if (this.opener && this.url === 'about:blank') this.tab.close();
      this.emit('changed');
      return false;
    }
  }
}
