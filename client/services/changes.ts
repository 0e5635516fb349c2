import type { Cause, Component, Render, Store } from '../core/adapter.ts';
import type { Changes, ChangeWatch, Client } from '../core/client.ts';
import { attempt } from '../core/errors.ts';
import { isBackground } from '../page/work/work.ts';
import { findStores, storesById } from '../stores/registry.ts';
import { describeOpaque } from '../values/describe.ts';
import { type Difference, differences } from '../values/diff.ts';
import { isObject } from '../values/kinds.ts';
import type { RenderLog } from './render-log.ts';
import { shownChange } from './writes.ts';

const MAX_COMPONENTS = 8;
const MAX_CHANGES = 6;
const MAX_NAMES = 5;

/** Notes what an action does to components and stores, from the first value before to the last one after. */
export function watchChanges(client: Client, renders: RenderLog): ChangeWatch {
  const updated = new Map<Component, Cause[]>();
  const moved = { mount: new Set<Component>(), unmount: new Set<Component>() };
  renders.flush();
  const stop = renders.listen(({ component, phase, causes }: Render) => {
    if (phase !== 'change' && isBackground()) return;
    if (phase === 'update' || phase === 'change') {
      if (causes.length > 0) updated.set(component, merged(updated.get(component) ?? [], causes));
    } else if (phase === 'mount' || !moved.mount.delete(component)) moved[phase].add(component);
  });
  const stores = attempt(() => findStores(client.adapters)) ?? [];
  const earlier = new Map(stores.map((store) => [store.identity, attempt(() => capture(store))]));
  const lastActions = new Map(stores.map((store) => [store.identity, store.actions?.().at(-1)]));

  async function storeChanges(): Promise<unknown[]> {
    const now = findStores(client.adapters);
    const changed = [];
    for (const store of now) {
      const before = earlier.get(store.identity);
      if (!before) continue;
      const after = capture(store);
      const log = store.actions?.() ?? [];
      const actions = log.slice(log.lastIndexOf(lastActions.get(store.identity)) + 1);
      if (actions.length === 0 && differences(before(), after()).length === 0) continue;
      await store.learnNames?.();
      const id = [...(await storesById(now))].find(([, known]) => known === store)?.[0];
      const types = actions.slice(-MAX_CHANGES).map((action) => (action as { type?: unknown }).type);
      changed.push({
        id,
        kind: store.kind,
        actions: types.length > 0 ? types : undefined,
        ...listChanges(differences(before(), after())),
      });
    }
    return changed;
  }

  return {
    stop,
    async report(): Promise<Changes> {
      renders.flush();
      const components = [
        ...(await componentChanges(updated)),
        ...counted(moved.mount, 'mounted'),
        ...counted(moved.unmount, 'unmounted'),
      ];
      const changedStores = await storeChanges();
      return {
        ...(components.length > 0 && { components }),
        ...(changedStores.length > 0 && { stores: changedStores }),
      };
    },
  };
}

function capture(store: Store): () => unknown {
  const state = store.capture ? undefined : store.read();
  return store.capture?.() ?? (() => state);
}

function merged(earlier: Cause[], later: Cause[]): Cause[] {
  const firstOf = ({ section, key }: Cause): Cause | undefined =>
    earlier.find((cause) => cause.section === section && cause.key === key);
  const replaced = new Set(later.map(firstOf));
  return [
    ...earlier.filter((cause) => !replaced.has(cause)),
    ...later.map((cause) => ({ ...cause, before: (firstOf(cause) ?? cause).before })),
  ];
}

function listChanges(found: Difference[]) {
  const more = found.length - MAX_CHANGES;
  return { changes: found.slice(0, MAX_CHANGES).map(shownChange), more: more > 0 ? more : undefined };
}

/** Those whose own state changed come first: they are the cause, and changed props the consequence. */
async function componentChanges(updated: Map<Component, Cause[]>): Promise<unknown[]> {
  const hasState = (causes: Cause[]): number => Number(causes.some(({ section }) => section === 'state'));
  const candidates = [...updated]
    .map(([component, causes]) => ({ component, causes: causes.filter(isWorthTelling) }))
    .filter(({ causes }) => causes.length > 0)
    .sort((first, second) => hasState(second.causes) - hasState(first.causes));

  const listed: unknown[] = [];
  for (const [index, { component, causes }] of candidates.entries()) {
    if (listed.length === MAX_COMPONENTS) {
      return [...listed, { more: candidates.length - index, note: 'explain_renders counts them all.' }];
    }
    if (component.isWrapper()) continue;
    await component.learnNames?.();
    const found = causes.flatMap((cause) => {
      const name = component.nameOf ? component.nameOf(cause) : String(cause.key);
      return name === undefined ? [] : differences(cause.before, cause.after, [cause.section, name]);
    });
    const told = found.filter(({ before, after }) => !isMarkup(before) || !isMarkup(after));
    if (told.length > 0) listed.push({ id: component.id, className: component.name, ...listChanges(told) });
  }
  return listed;
}

/** A context is listed with the stores, and children with the DOM. */
function isWorthTelling({ section, key, before, after }: Cause): boolean {
  return section !== 'context' && key !== 'children' && differences(before, after).length > 0;
}

function isMarkup(value: unknown): boolean {
  return isObject(value) && attempt(() => describeOpaque(value)?.endsWith('/>')) === true;
}

function counted(components: Set<Component>, verb: string): unknown[] {
  const byName = new Map<string, Component[]>();
  for (const component of components) {
    const alike = byName.get(component.name);
    if (alike) alike.push(component);
    else if (byName.size < MAX_NAMES && !component.isWrapper()) byName.set(component.name, [component]);
  }
  return [...byName].map(([className, alike]) => ({
    id: alike.length === 1 ? alike[0]?.id : undefined,
    className,
    [verb]: alike.length,
  }));
}
