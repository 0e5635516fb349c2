// What a program is told of an action: changed props and state, mounts, and every store.
import type { Cause, Component, Render } from '../../core/adapter.ts';
import type { Changes, ChangeWatch, Client } from '../../core/client.ts';
import { attempt } from '../../core/errors.ts';
import { isBackground } from '../../page/work/work.ts';
import { describeOpaque } from '../../values/describe.ts';
import { type Difference, differences } from '../../values/diff.ts';
import { differs } from '../../values/differs.ts';
import { isObject } from '../../values/kinds.ts';
import type { RenderLog } from '../render-log.ts';
import { shownChange } from '../shown-change.ts';
import { addCauses, nameOfCause } from './causes.ts';
import { StoreWatch } from './store-watch.ts';

const MAX_COMPONENTS = 8;
const MAX_CHANGES = 6;
const MAX_NAMES = 5;

/** Notes what an action does to components and stores, from the first value before to the last one after. */
export function watchAllChanges(client: Client, renders: RenderLog): ChangeWatch {
  const updated = new Map<Component, Cause[]>();
  const moved = { mount: new Set<Component>(), unmount: new Set<Component>() };
  const stop = renders.listen(({ component, phase, causes }: Render) => {
    if (phase !== 'change' && isBackground()) return;
    if (phase === 'update' || phase === 'change') {
      if (causes.length > 0) addCauses(updated, component, causes);
    } else if (phase === 'mount' || !moved.mount.delete(component)) moved[phase].add(component);
  });
  const stores = new StoreWatch(client.adapters);

  return {
    stop,
    async report(): Promise<Changes> {
      renders.flush();
      const components = [
        ...(await componentChanges(updated)),
        ...counted(moved.mount, 'mounted'),
        ...counted(moved.unmount, 'unmounted'),
      ];
      const changedStores = await storeChanges(stores);
      return {
        ...(components.length > 0 && { components }),
        ...(changedStores.length > 0 && { stores: changedStores }),
      };
    },
  };
}

async function storeChanges(stores: StoreWatch): Promise<unknown[]> {
  const changed = [];
  for (const { store, before, after, actions } of stores.sides()) {
    let found = differences(before(), after());
    if (actions.length === 0 && found.length === 0) continue;
    if (store.learnNames) {
      await store.learnNames();
      found = differences(before(), after());
    }
    changed.push({
      id: (await stores.ids()).get(store),
      kind: store.kind,
      actions: actions.length > 0 ? actions.slice(-MAX_CHANGES) : undefined,
      moreActions: actions.length > MAX_CHANGES ? actions.length - MAX_CHANGES : undefined,
      ...listChanges(found),
    });
  }
  return [...changed, ...stores.unwatched()];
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
      const name = nameOfCause(component, cause);
      return name === undefined ? [] : differences(cause.before, cause.after, [cause.section, name]);
    });
    const told = found.filter(({ before, after }) => !isMarkup(before) || !isMarkup(after));
    if (told.length > 0) listed.push({ id: component.id, className: component.name, ...listChanges(told) });
  }
  return listed;
}

/** A context is listed with the stores, and children with the DOM. */
function isWorthTelling({ section, key, before, after }: Cause): boolean {
  return section !== 'context' && key !== 'children' && differs(before, after);
}

function isMarkup(value: unknown): boolean {
  return isObject(value) && attempt(() => describeOpaque(value)?.endsWith('/>')) === true;
}

function counted(components: Set<Component>, verb: string): unknown[] {
  const byName = new Map<string, Component[]>();
  for (const component of components) {
    const alike = byName.get(component.name);
    if (alike) alike.push(component);
    else if (!component.isWrapper()) byName.set(component.name, [component]);
  }
  const groups = [...byName];
  const more = groups.slice(MAX_NAMES).reduce((sum, [, alike]) => sum + alike.length, 0);
  const listed = groups.slice(0, MAX_NAMES).map(([className, alike]) => ({
    id: alike.length === 1 ? alike[0]?.id : undefined,
    className,
    [verb]: alike.length,
  }));
  return more > 0 ? [...listed, { more, note: `These were ${verb} too.` }] : listed;
}
