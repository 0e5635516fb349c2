import { isLoopbackHost } from '../../../base/net/loopback.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { appAt } from './addresses.ts';

/** Which sites a tab may go to: those on loopback, those in the config, and those approved for it. */
export class ApprovedOrigins {
  readonly #settings: Settings;
  readonly #approved: Set<string>;
  /** How many addresses wait for the person's decision. */
  asking = 0;

  constructor(settings: Settings, opener?: ApprovedOrigins) {
    this.#settings = settings;
    this.#approved = new Set(opener ? opener.#approved : []);
  }

  allows(address: string): boolean {
    if (!/^https?:/.test(address)) return /^(about|blob|chrome-error):/.test(address);
    const { hostname, origin } = new URL(address);
    return (
      isLoopbackHost(hostname) ||
      this.#approved.has(origin) ||
      this.#settings.current.allowedOrigins.includes(origin)
    );
  }

  approve(address: string): void {
    this.#approved.add(new URL(address).origin);
  }

  /**
   * Resets the approvals when a tab changes owner. The new owner may stay on this site, and must
   * ask for any other.
   */
  startAt(address: string): void {
    this.#approved.clear();
    if (/^https?:/.test(address)) this.approve(address);
  }

  /** Throws if the policy or the person refuses. */
  async ask(address: string, call: Call): Promise<void> {
    const isAllowed = this.allows(address);
    const app = appAt(address);
    const preview = { kind: 'text', subject: `Open ${new URL(address).origin}`, text: address } as const;
    this.asking++;
    try {
      if (app !== appAt(call.place?.url ?? '')) {
        // A denial of `read` also applies, because the reply to a navigation reveals the page's
        // content.
        await call.checkDenial('read', app);
        await call.reach(app, 'interact', preview);
      }
      if (isAllowed) return;
      await call.escalate('external', preview, app);
      this.approve(address);
    } catch (error) {
      const { code, message, hint } = ToolError.from(error);
      const outcome = isAllowed ? 'was not opened' : 'is not on loopback, and was not opened';
      throw new ToolError(code, `${clip(address, 300)} ${outcome}. ${message}`, hint);
    } finally {
      this.asking--;
    }
  }
}
