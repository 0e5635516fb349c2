import type { Agent } from './agent.ts';

/**
 * Says who owns a tab of Sightline's browser. This record outlives the tab, because the tab's
 * console lines do.
 */
export interface Ownership {
  readonly pageId: string;
  owner: Agent;
  /**
   * When the owner got the tab, by `performance.now()`. The owner may not read what happened in the
   * tab before then.
   */
  since: number;
  /** Whether the person has taken the controls, so that the owner may only read. */
  takenOver: boolean;
}

/**
 * Something that runs in tabs: a page, or an app's session. A shared worker runs in several, and an app in
 * the developer's own browser in none.
 */
export interface InTabs {
  readonly tabs: readonly Ownership[];
}

/** An agent is known by its name, so it finds its tabs again when it reconnects. */
export function owns(agent: Agent, { owner }: Ownership): boolean {
  return owner.name === agent.name;
}

export function maySee(agent: Agent, { tabs }: InTabs, happenedAt = Infinity): boolean {
  return agent.isPerson || tabs.every((tab) => owns(agent, tab) && tab.since <= happenedAt);
}

export function ownerName({ owner }: Ownership): string {
  return owner.isPerson ? 'the person' : owner.name;
}
