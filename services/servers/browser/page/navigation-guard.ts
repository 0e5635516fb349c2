import { head } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Effect } from '../../../core/catalog/spec.ts';
import { appAt } from './addresses.ts';
import { runsCode } from './mock-effects.ts';
import type { Page } from './page.ts';

/** Decides which documents a tab may load, by the approved origins and the policy's rules for each app. */
export class NavigationGuard {
  readonly #page: Page;
  /** The last address that was refused. */
  blockedUrl?: string;

  constructor(page: Page) {
    this.#page = page;
    page.cdp.on('Page.frameNavigated', ({ frame: { parentId, url } }) => {
      if (parentId) return;
      this.blockedUrl = undefined;
      // A service worker or a prefetch can deliver a document without a request for `mayLoad` to check.
      if (!page.origins.allows(url) && !this.#isPersonBrowsing(url))
        page.cdp.post('Page.navigate', { url: 'about:blank' });
    });
  }

  async mayLoad(frameId: string, url: string): Promise<boolean> {
    if (frameId !== this.#page.frames.mainId) return this.#mayLoadIframe(url);
    if (this.#isPersonBrowsing(url)) return true;
    try {
      await this.#requirePermission(url);
      return true;
    } catch (error) {
      this.#reportRefusal(url, ToolError.from(error));
      return false;
    }
  }

  async #requirePermission(url: string): Promise<void> {
    const page = this.#page;
    const actor = page.action.actor ?? page.ownOpener?.action.actor;
    if (actor) {
      await page.origins.ask(url, actor);
      if (this.#hasCodeMocks && appAt(url) !== appAt(page.url)) await actor.checkDenial('code', appAt(url));
      return;
    }
    const isRuled = this.#isStricterAt(url, 'deny') || this.#isStricterAt(url, 'ask');
    if (page.origins.allows(url) && !isRuled) return;
    const what = isRuled ? 'a rule of the policy holds back' : 'is not on loopback';
    const problem = `The page tried by itself to go to ${head(url, 300)}, which ${what}, and was stopped.`;
    throw new ToolError('FORBIDDEN', problem, 'To go there, ask with navigate_page.');
  }

  #reportRefusal(url: string, refusal: ToolError): void {
    const page = this.#page;
    this.blockedUrl = url;
    page.link.log({ type: 'warn', message: `[Sightline] ${refusal.message}` });
    for (const told of [page, page.ownOpener]) told?.emit('refused', refusal);
    if (page.opener && page.url === 'about:blank') page.tab.close();
    page.emit('changed');
  }

  /** An action's target can match in any iframe, so an app that the policy denies must not load in one. */
  #mayLoadIframe(url: string): boolean {
    if (this.#page.isPersons || !this.#isStricterAt(url, 'deny')) return true;
    const message = `[Sightline] An iframe of ${appAt(url)} was not loaded: the policy denies that app.`;
    this.#page.link.log({ type: 'warn', message });
    return false;
  }

  #isPersonBrowsing(url: string): boolean {
    return this.#page.isPersons && /^https?:/.test(url);
  }

  /** Mocks last through navigations, so their code would run in the next app too. */
  get #hasCodeMocks(): boolean {
    return this.#page.emulation.current.mocks?.some(runsCode) ?? false;
  }

  /** Whether the policy gives this verdict for the app at `url`, but not for the app that the page is on. */
  #isStricterAt(url: string, verdict: 'ask' | 'deny'): boolean {
    const effects: Effect[] = this.#hasCodeMocks ? ['read', 'interact', 'code'] : ['read', 'interact'];
    return effects.some(
      (effect) =>
        this.#verdictAt(url, effect) === verdict && this.#verdictAt(this.#page.url, effect) !== verdict,
    );
  }

  #verdictAt(url: string, effect: Effect): string {
    const { name, copyOf, isPerson } = this.#page.owner;
    const request = { agent: name, tool: 'navigate_page', effect, app: appAt(url) };
    return isPerson ? 'allow' : this.#page.context.policy.decide(request, copyOf);
  }
}
