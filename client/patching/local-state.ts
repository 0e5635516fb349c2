import * as react from '../adapters/react/fiber.ts';
import { rootOf } from '../adapters/vue/apps.ts';
import * as vue from '../adapters/vue/instance.ts';
import { pause } from '../core/scheduling.ts';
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

interface ClassInstance {
  state?: object | null;
  setState(state: unknown): void;
}

type VueInstance = vue.Instance & { devtoolsRawSetupState?: Record<string, unknown> };

export function holders(): Holder[] {
  const found: Holder[] = [];
  for (const element of containers()) {
    const fiber = (rootFiberOf(element)?.stateNode as react.FiberRoot | null | undefined)?.current;
    const instance = element.__vue_app__ && rootOf(element.__vue_app__);
    if (fiber) react.walk(fiber, (each) => found.push(...reactHolder(each)));
    else if (instance) vue.walk(instance, (each) => found.push(vueHolder(each)));
  }
  return found;
}

function reactHolder(fiber: react.Fiber): [Holder] | [] {
  if (!react.isComponent(fiber)) return [];
  const name = react.nameOf(fiber);
  const instance = fiber.stateNode as ClassInstance | null;
  if (instance?.state)
    return [{ name, identity: instance, takeOver: (old) => instance.setState((old as ClassInstance).state) }];
  const queue = react.hooksOf(fiber).find((hook) => hook.queue?.lastRenderedReducer)?.queue;
  return queue ? [{ name, identity: queue }] : [];
}

function vueHolder(instance: VueInstance): Holder {
  const takeOver = (identity: object): void => {
    const old = identity as VueInstance;
    refill(old.data, instance.data);
    for (const [key, value] of Object.entries(instance.devtoolsRawSetupState ?? {})) {
      if (isData(value)) keepValue(old.devtoolsRawSetupState?.[key], value);
    }
  };
  return { name: vue.nameOf(instance), identity: instance, takeOver };
}

/** Hands the state of remounted components to their successors, and names those that have lost it. */
export async function keepLocalState(before: Holder[]): Promise<string[]> {
  const known = new Set(before.map(({ identity }) => identity));
  const lost = new Set<string>();
  let orphans = before;
  // Restored state can bring back further components, so this goes on until none turns up.
  for (let restored = true; restored;) {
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
    await pause(0);
  }
  return [...lost];
}
