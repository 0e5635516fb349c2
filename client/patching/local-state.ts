import { containers, rootFiberOf } from './containers.ts';
import { isData, keepValue, refill } from './keep-values.ts';

/** The state of one mounted component. */
export interface Holder {
  name: string;
  /** The same for as long as the state lives. */
  identity: object;
  /** Absent where state cannot be matched up, as with hooks that have changed. */
  takeOver?(identity: object): void;
}

interface Fiber {
  type?: { displayName?: string; name?: string; render?: Fiber['type'] } | string | null;
  stateNode?: { current?: Fiber; state?: object | null; setState?(state: unknown): void } | null;
  memoizedState?: Hook | null;
  child: Fiber | null;
  sibling: Fiber | null;
}

interface Hook {
  queue?: { lastRenderedReducer?: unknown } | null;
  next?: Hook | null;
}

interface VueInstance {
  type: { name?: string; __name?: string; __file?: string };
  subTree?: VNode;
  data: object;
  devtoolsRawSetupState?: Record<string, unknown>;
}

interface VNode {
  component?: VueInstance | null;
  suspense?: { activeBranch?: VNode } | null;
  children?: unknown;
}

export function holders(): Holder[] {
  return containers().flatMap((element) => {
    const root = (rootFiberOf(element) as Fiber | undefined)?.stateNode?.current;
    return root ? reactHolders(root) : vueHolders((element as { _vnode?: VNode })._vnode);
  });
}

function reactHolders(root: Fiber): Holder[] {
  const found: Holder[] = [];
  const waiting = [root];
  for (let fiber; (fiber = waiting.pop());) {
    const { type, stateNode: instance, child, sibling } = fiber;
    if (sibling) waiting.push(sibling);
    if (child) waiting.push(child);
    if (!type || typeof type === 'string') continue;
    const name = type.displayName ?? type.name ?? (type.render as typeof type | undefined)?.name ?? '';
    if (instance?.state) {
      const takeOver = (old: object): void => instance.setState?.((old as typeof instance).state);
      found.push({ name, identity: instance, takeOver });
      continue;
    }
    let hook = fiber.memoizedState;
    while (hook && !hook.queue?.lastRenderedReducer) hook = hook.next;
    if (hook?.queue) found.push({ name, identity: hook.queue });
  }
  return found;
}

function vueHolders(node: VNode | null | undefined): Holder[] {
  const { component, suspense, children } = node ?? {};
  if (suspense) return vueHolders(suspense.activeBranch);
  if (!component) return Array.isArray(children) ? (children as VNode[]).flatMap(vueHolders) : [];
  const { name, __name, __file } = component.type;
  const takeOver = (identity: object): void => {
    const old = identity as VueInstance;
    refill(old.data, component.data);
    for (const [key, value] of Object.entries(component.devtoolsRawSetupState ?? {})) {
      if (isData(value)) keepValue(old.devtoolsRawSetupState?.[key], value);
    }
  };
  return [
    { name: name ?? __name ?? __file ?? '', identity: component, takeOver },
    ...vueHolders(component.subTree),
  ];
}

/** Hands the state of remounted components to their successors, and names those that have lost it. */
export async function keepLocalState(before: Holder[]): Promise<string[]> {
  const known = new Set(before.map(({ identity }) => identity));
  const lost = new Set<string>();
  let orphans = before;
  // Restored state can bring back further components, so this goes on until none turns up.
  for (let restored = true; restored; await new Promise((resume) => setTimeout(resume))) {
    const current = holders();
    const living = new Set(current.map(({ identity }) => identity));
    orphans = orphans.filter(({ identity }) => !living.has(identity));
    restored = false;
    for (const holder of current.filter(({ identity }) => !known.has(identity))) {
      known.add(holder.identity);
      const index = orphans.findIndex(({ name }) => name === holder.name);
      const [old] = index === -1 ? [] : orphans.splice(index, 1);
      if (!old) continue;
      if (holder.takeOver) holder.takeOver(old.identity);
      else lost.add(holder.name);
      restored = true;
    }
  }
  return [...lost];
}
