import type { Cause, Observation, Render } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { createCopier } from '../../values/diff.ts';
import { differs } from '../../values/differs.ts';
import { type Bag, unwrap } from '../../values/kinds.ts';
import { rootOf, vueApps } from './apps.ts';
import { bindingsOf, providedTo, sectionOf } from './bindings.ts';
import { componentFor } from './component.ts';
import { childrenOf, type Instance } from './instance.ts';
import { mayBeAppCode, ownStateOf } from './own-code.ts';

type Snapshot = Record<Cause['section'], Bag>;

interface Watched {
  snapshot: Snapshot;
  /** The original props, because a new object with equal content also causes a render. */
  props: Bag;
  children: Instance[];
  onUpdated: () => void;
}

/**
 * Adds an `updated` hook to each instance, which works in production builds too. Vue changes state in place,
 * so what it was before has to be copied beforehand.
 */
export function observeRenders(report: (render: Render) => void): Observation {
  const watched = new Map<Instance, Watched>();
  let copier: ReturnType<typeof createCopier> | undefined;
  const copy = (value: unknown): Bag => {
    if (!copier) queueMicrotask(() => (copier = undefined));
    return (copier ??= createCopier())(value) as Bag;
  };
  const stateOf = (instance: Instance): Bag => copy(sectionOf(bindingsOf(instance), 'state'));
  const snapshotOf = (instance: Instance): Snapshot => {
    const provided = [...providedTo(instance)].map(([name, key]) => [name, instance.provides[key]]);
    return {
      props: copy({ ...(unwrap(instance.props) as Bag) }),
      state: stateOf(instance),
      context: copy(Object.fromEntries(provided)),
    };
  };

  const watch = (instance: Instance, isNew: boolean): void => {
    if (watched.has(instance)) return;
    const onUpdated = (): void => attempt(() => update(instance));
    const children = childrenOf(instance);
    watched.set(instance, {
      snapshot: snapshotOf(instance),
      props: { ...(unwrap(instance.props) as Bag) },
      children,
      onUpdated,
    });
    (instance.u ??= []).push(onUpdated);
    if (isNew) report({ component: componentFor(instance), phase: 'mount', causes: [] });
    for (const child of children) watch(child, isNew);
  };

  const unwatch = (instance: Instance): void => {
    const { onUpdated } = watched.get(instance) ?? {};
    instance.u = instance.u?.filter((hook) => hook !== onUpdated) ?? null;
    watched.delete(instance);
  };

  const drop = (instance: Instance): void => {
    report({ component: componentFor(instance), phase: 'unmount', causes: [] });
    for (const child of watched.get(instance)?.children ?? []) drop(child);
    unwatch(instance);
  };

  const update = (instance: Instance): void => {
    const last = watched.get(instance);
    if (!last) return;
    const now = {
      ...last,
      snapshot: snapshotOf(instance),
      props: { ...(unwrap(instance.props) as Bag) },
      children: childrenOf(instance),
    };
    watched.set(instance, now);
    const otherwise = 'a slot, store or other reactive value';
    report({ ...renderOf(instance, causesOf(last, now)), phase: 'update', otherwise });
    const kept = new Set(now.children);
    for (const child of last.children) if (!kept.has(child)) drop(child);
    for (const child of now.children) watch(child, true);
  };

  for (const root of vueApps().map(rootOf)) if (root) watch(root, false);
  return {
    stop: () => [...watched.keys()].forEach(unwatch),
    // State that only a slot shows renders the slot's component and not its owner, so it is checked
    // here.
    flush() {
      for (const [instance, last] of watched) {
        if (Object.keys(last.snapshot.state).length === 0) continue;
        const now = { ...last, snapshot: { ...last.snapshot, state: stateOf(instance) } };
        const causes = causesOf(last, now);
        watched.set(instance, now);
        if (causes.length > 0) report({ ...renderOf(instance, causes), phase: 'change' });
      }
    },
  };
}

function renderOf(instance: Instance, causes: Cause[]): Omit<Render, 'phase'> {
  return {
    component: componentFor(instance),
    causes,
    stateChanges() {
      if (!mayBeAppCode(instance)) return { own: [], library: instance };
      const names = new Set<unknown>(ownStateOf(instance).map(({ name }) => name));
      return { own: causes.filter(({ section, key }) => section === 'state' && names.has(key)) };
    },
  };
}

function causesOf(last: Watched, now: Watched): Cause[] {
  const causesIn = (section: Cause['section']): Cause[] =>
    Object.entries(now.snapshot[section]).flatMap(([key, after]) => {
      const before = last.snapshot[section][key];
      const replaced = section === 'props' && !Object.is(last.props[key], now.props[key]);
      return replaced || differs(before, after) ? [{ section, key, before, after }] : [];
    });
  const own = [...causesIn('props'), ...causesIn('state')];
  // Vue does not record what an instance injects, so provided values are listed only if nothing
  // else explains the render.
  return own.length > 0 ? own : causesIn('context');
}
