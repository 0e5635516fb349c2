// Follows React's commits, to report renders and to keep the cached list of stores current.
import type { Observation, Render, Store } from '../../core/adapter.ts';
import { currentOf, type Fiber, type FiberRoot } from './fiber.ts';
import { visitCommit } from './renders.ts';
import { commitListeners, renderers } from './roots.ts';
import { findStores } from './stores/find.ts';

/**
 * Past either limit the cached list of stores is dropped, so that tracking costs nothing while no
 * agent acts.
 */
const MAX_IDLE_COMMITS = 100;
const MAX_NEW_SUBTREES = 10_000;

let report: ((render: Render) => void) | undefined;
let known: { stores: Store[]; newSubtrees: Fiber[]; idleCommits: number } | undefined;

function onCommit(root: FiberRoot): void {
  if (known && !report && ++known.idleCommits > MAX_IDLE_COMMITS) known = undefined;
  if (known || report) visitCommit(root, { report, mounted });
  else commitListeners.delete(onCommit);
}

function mounted(top: Fiber): void {
  if (known && known.newSubtrees.push(top) > MAX_NEW_SUBTREES) known = undefined;
}

export function observeRenders(listener: (render: Render) => void): Observation {
  report = listener;
  commitListeners.add(onCommit);
  return { stop: () => (report = undefined) };
}

/**
 * Returns the cached stores, and searches the whole tree again only if a newly mounted subtree uses
 * a new one.
 */
export function knownStores(): Store[] {
  // A React that loaded before the client reports no commits.
  if (renderers.size === 0) return findStores();
  const stores = stillKnown() ?? findStores();
  known = { stores, newSubtrees: [], idleCommits: 0 };
  commitListeners.add(onCommit);
  return stores;
}

function stillKnown(): Store[] | undefined {
  if (!known) return undefined;
  const identities = new Set(known.stores.map(({ identity }) => identity));
  const found = findStores(known.newSubtrees.flatMap((top) => currentOf(top) ?? []));
  // A Jotai store lists the atoms that are in use, and a new component may use more of them.
  if (found.some(({ identity, kind }) => kind === 'jotai' || !identities.has(identity))) return undefined;
  return known.stores.filter((store) => !store.isGone?.());
}
