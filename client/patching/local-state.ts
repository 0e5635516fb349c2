import type { HotUpdateSupport, LocalState } from '../core/hot-updates.ts';
import { pause } from '../core/scheduling.ts';

export function localStatesIn(frameworks: HotUpdateSupport[]): LocalState[] {
  return frameworks.flatMap((framework) => framework.localStates());
}

/** Hands the state of remounted components to their successors, and names those that have lost it. */
export async function keepLocalState(
  frameworks: HotUpdateSupport[],
  before: LocalState[],
): Promise<string[]> {
  const known = new Set(before.map(({ identity }) => identity));
  const lost = new Set<string>();
  let orphans = before;
  // Restored state can bring back further components, so this goes on until none turns up.
  for (let restored = true; restored;) {
    const current = localStatesIn(frameworks);
    const living = new Set(current.map(({ identity }) => identity));
    orphans = orphans.filter(({ identity }) => !living.has(identity));
    restored = false;
    for (const state of current.filter(({ identity }) => !known.has(identity))) {
      known.add(state.identity);
      const index = orphans.findIndex(({ name }) => name === state.name);
      const [old] = index === -1 ? [] : orphans.splice(index, 1);
      if (!old) continue;
      if (state.takeOver) state.takeOver(old.identity);
      else lost.add(state.name);
      restored = true;
    }
    await pause(0);
  }
  return [...lost];
}
