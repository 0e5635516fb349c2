import { isLoopbackHost } from '../../../base/net/loopback.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Settings } from '../../../core/settings/settings.ts';

const MAX_URL_LENGTH = 32_000;

/** An address as people type it: `localhost:3000` means http. */
export function webAddress(text: string, base?: string): URL {
  const typed = text.trim();
  const isPath = /^[/?#]/.test(typed) && base?.startsWith('http');
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d{2,5}([/?#]|$))/i.test(typed) || typed.startsWith('/');
  const full = isPath || hasScheme ? typed : `http://${typed}`;
  const url =
    typed.length <= MAX_URL_LENGTH &&
    URL.canParse(full, isPath ? base : undefined) &&
    new URL(full, isPath ? base : undefined);
  if (url && /^https?:$/.test(url.protocol)) return url;
  const problem = url
    ? `Only http and https addresses open, not ${url.protocol}`
    : `${JSON.stringify(clip(text, 200))} is not an address.`;
  throw new ToolError(
    'INVALID_ARGUMENT',
    problem,
    'Give one such as http://localhost:5173/. Serve a local file over http.',
  );
}

/** The name that rules and grants know the app at an address by: its host and port. */
export function appAt(address: string): string {
  return URL.parse(address)?.host || address;
}

/** Which sites a tab may go to: those on loopback, those in the config, and those approved for it. */
export class Sites {
  readonly #settings: Settings;
  readonly #approved: Set<string>;
  /** How many addresses wait for the person's decision. */
  asking = 0;

  constructor(settings: Settings, opener?: Sites) {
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

  /** For a tab that changes hands: the new owner may stay where the tab is, and must ask for any other site. */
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
        // The reply to a navigation tells what is on the page.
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
