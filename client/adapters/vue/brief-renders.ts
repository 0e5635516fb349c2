// Tracks renders and the app's own state cheaply. Unlike `renders.ts`, it copies no library state
// and keeps its hooks between actions, so only the first action walks the tree.
import type { Cause, Component, Observation, Render, StateChanges } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { differs } from '../../values/differs.ts';
import type { Bag } from '../../values/kinds.ts';
import { ABSENT } from '../../values/paths.ts';
import { rootOf, vueApps } from './apps.ts';
import { componentFor } from './component.ts';
import { childrenOf, type Instance, walk } from './instance.ts';
import { mayBeAppCode, ownStateOf } from './own-code.ts';
import { TrackedValue } from './tracked-value.ts';

/** When more instances than this are made between two actions, the next one walks the tree to find them. */
const MAX_WAITING = 20_000;

/**
 * State that several components share, such as an injected ref. Its changes are reported for the
 * first of them.
 */
interface Shared {
  value: TrackedValue;
  last: unknown;
  users: Map<Instance, string>;
}

class Tracker {
  report?: (render: Render) => void;
  /** How many of the app's components that provide values have been seen. */
  providers = 0;
  readonly #waiting = new Set<Instance>();
  readonly #adopted = new WeakSet<Instance>();
  readonly #states = new Map<object, Shared>();

  #isAdoptionDue = false;
  #mayHaveMissed = true;

  note(instance: Instance): void {
    if (this.#mayHaveMissed || this.#adopted.has(instance)) return;
    this.#waiting.add(instance);
    if (!this.report && this.#waiting.size > MAX_WAITING) {
      this.#waiting.clear();
      this.#mayHaveMissed = true;
    } else if (this.report && !this.#isAdoptionDue) {
      this.#isAdoptionDue = true;
      void Promise.resolve().then(() => attempt(() => this.#adoptWaiting()));
    }
  }

  #adoptWaiting(): void {
    this.#isAdoptionDue = false;
    for (const instance of this.#waiting) {
      // An instance with an async setup has no state to copy until it has rendered.
      if (!instance.subTree && !instance.isUnmounted) continue;
      this.#waiting.delete(instance);
      if (!instance.isUnmounted) this.#adopt(instance);
    }
  }

  #adopt(instance: Instance): void {
    if (this.#adopted.has(instance)) return;
    if (!instance.subTree) {
      this.#waiting.add(instance);
      return;
    }
    this.#adopted.add(instance);
    const states = (attempt(() => ownStateOf(instance)) ?? []).map(({ name, holder, key, source }) => {
      const value = new TrackedValue(holder, key);
      const shared = this.#states.get(source ?? value) ?? { value, last: value.copy(), users: new Map() };
      this.#states.set(source ?? value, shared);
      shared.users.set(instance, name);
      return shared;
    });
    let props = instance.vnode.props;
    (instance.u ??= []).push(() => {
      const before = props;
      props = instance.vnode.props;
      if (!this.report) return;
      attempt(() => this.report?.(new BriefRender(instance, 'update', changesOf(instance, states), before)));
    });
    if (instance.provides !== instance.parent?.provides && mayBeAppCode(instance)) this.providers++;
    this.report?.(new BriefRender(instance, 'mount', []));
    // Vue does not announce new functional components, so they are found through their parent.
    for (const child of childrenOf(instance)) this.#adopt(child);
  }

  /**
   * Reports state that changed without rendering its own component, as when only a slot shows it.
   */
  flush(): void {
    if (this.#mayHaveMissed)
      for (const root of vueApps().map(rootOf)) if (root) walk(root, (each) => this.#adopt(each));
    this.#mayHaveMissed = false;
    this.#adoptWaiting();
    for (const [source, shared] of this.#states) {
      for (const user of shared.users.keys()) if (user.isUnmounted) shared.users.delete(user);
      const [first] = shared.users.keys();
      const changes = first && changesOf(first, [shared]);
      if (!changes) this.#states.delete(source);
      else if (changes.length > 0) this.report?.(new BriefRender(first, 'change', changes));
    }
  }
}

function changesOf(instance: Instance, states: Shared[]): Cause[] {
  return states.flatMap((shared): Cause[] => {
    const [[first, key] = []] = shared.users;
    if (first !== instance) return [];
    const [before, after] = [shared.last, shared.value.copy()];
    shared.last = after;
    return Object.is(before, after) ? [] : [{ section: 'state', key, before, after }];
  });
}

class BriefRender implements Render {
  readonly phase: Render['phase'];
  readonly #instance: Instance;
  readonly #state: Cause[];
  readonly #before: Bag | null;
  readonly #after: Bag | null;

  constructor(instance: Instance, phase: Render['phase'], state: Cause[], before = instance.vnode.props) {
    this.phase = phase;
    this.#instance = instance;
    this.#state = state;
    this.#before = before;
    this.#after = instance.vnode.props;
  }

  get component(): Component {
    return componentFor(this.#instance);
  }

  get otherwise(): string {
    return 'a slot, store or other reactive value';
  }

  get causes(): Cause[] {
    const props = Object.entries(this.#after ?? {}).flatMap(([name, after]): Cause[] => {
      const key = name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      const before = this.#before && name in this.#before ? this.#before[name] : ABSENT;
      const isCause = !Object.is(before, after) && key in this.#instance.props;
      return isCause ? [{ section: 'props', key, before, after }] : [];
    });
    return [...props, ...this.#state.filter(({ before, after }) => differs(before, after))];
  }

  stateChanges(): StateChanges {
    return { own: this.#state, library: mayBeAppCode(this.#instance) ? undefined : this.#instance };
  }
}

const tracker = new Tracker();

/** Vue calls this as it sets up an instance, and again before each of its lifecycle hooks. */
export function noteInstance(instance: Instance): void {
  tracker.note(instance);
}

export function observeBriefly(report: (render: Render) => void): Observation {
  tracker.flush();
  tracker.report = report;
  return { stop: () => (tracker.report = undefined), flush: () => tracker.flush() };
}

/**
 * Counts the app's mounted providers, so that callers can tell when one is added. Undefined while
 * not tracking.
 */
export function providerCount(): number | undefined {
  return tracker.report && tracker.providers;
}
