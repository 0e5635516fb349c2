import { ToolError } from '../../../base/tool-error.ts';
import type { Agent } from '../../../core/agents/agent.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Permission } from '../backend.ts';
import type { Page } from './page.ts';

/**
 * These permissions expose the user's own data, so they need the `external` effect. Geolocation
 * does not, because it is always emulated.
 */
const EXTERNAL: Partial<Record<Permission, string>> = {
  'clipboard-read': 'read the clipboard',
  camera: 'use the camera',
  microphone: 'use the microphone',
};

interface Grant {
  page: Page;
  agent: Agent;
  origin: string;
  names: Permission[];
}

const grantsByAgent = new WeakMap<Agent, Set<Grant>>();

/**
 * What a page was granted. As in any browser, a grant is for an origin, so the same agent's other tabs on that
 * origin share it. It ends when the page closes or is handed to someone else.
 */
export class Permissions {
  readonly #page: Page;
  #grant?: Grant;

  constructor(page: Page) {
    this.#page = page;
    page.cdp.once('closed', () => void this.revoke().catch(() => undefined));
  }

  get origin(): string | undefined {
    return this.#grant?.origin;
  }

  allows(origin: string, name: Permission): boolean {
    return grantedTo(this.#page.owner, origin).includes(name);
  }

  /** Replaces the page's grant with one for the origin where it is now. Throws if the gate refuses. */
  async grant(names: Permission[], call: Call): Promise<void> {
    if (names.length === 0) return this.revoke();
    const page = this.#page;
    const { owner: agent, url } = page;
    if (!/^https?:/.test(url)) {
      const problem = `Permissions belong to a site, and this page is at ${url}.`;
      throw new ToolError('CONFLICT', problem, 'Go to the site with navigate_page first.');
    }
    const { origin } = new URL(url);
    const wishes = names.flatMap((name) => (this.allows(origin, name) ? [] : (EXTERNAL[name] ?? [])));
    if (wishes.length > 0) {
      const subject = `Let ${origin} ${wishes.join(' and ')}`;
      await call.escalate('external', { kind: 'text', subject, text: url });
    }
    if (!page.cdp.isClosed) await this.#replace({ page, agent, origin, names });
  }

  revoke(): Promise<void> {
    return this.#replace(undefined);
  }

  async #replace(grant: Grant | undefined): Promise<void> {
    const earlier = this.#grant;
    this.#grant = grant;
    if (earlier) grantsByAgent.get(earlier.agent)?.delete(earlier);
    if (grant)
      grantsByAgent.set(grant.agent, (grantsByAgent.get(grant.agent) ?? new Set<Grant>()).add(grant));
    for (const { agent, origin } of [earlier, grant].filter((changed) => changed !== undefined))
      await this.#page.tab.setPermissions?.(origin, grantedTo(agent, origin));
  }
}

function grantedTo(agent: Agent, origin: string): Permission[] {
  return [...(grantsByAgent.get(agent) ?? [])].flatMap((grant) =>
    grant.origin === origin && grant.page.owner === agent ? grant.names : [],
  );
}
