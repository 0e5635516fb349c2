// What a model is told of an action: the app's own state that changed, and a count for its libraries.
import type { Cause, Component, Render, StateChanges } from '../../core/adapter.ts';
import type { Changes, ChangeWatch, Client } from '../../core/client.ts';
import { isBackground } from '../../page/work/work.ts';
import type { Difference } from '../../values/diff.ts';
import { differs } from '../../values/differs.ts';
import { tokensOf } from '../../values/fit.ts';
import { type Bag, isObject } from '../../values/kinds.ts';
import type { RenderLog } from '../render-log.ts';
import { addCauses, nameOfCause } from './causes.ts';
import { StoreWatch } from './store-watch.ts';
import { mainDifferences, shortChange } from './summary.ts';

/** A component or a store that changed. `head` names it. */
interface Entry {
  head: Bag;
  found: Difference[];
}

const MAX_TOKENS = 120;
/** An entry gets more than its first change only while the report stays within this. */
const USUAL_TOKENS = 70;
const MAX_ENTRIES = 4;
const MAX_CHANGES = 3;
const MAX_NAMES = 3;
const NAME_LENGTH = 40;

export function watchOwnChanges(client: Client, renders: RenderLog): ChangeWatch {
  const updated = new Map<Component, Cause[]>();
  const libraries = new Set<object>();
  const stop = renders.listen((render) => {
    if (render.phase === 'mount' || render.phase === 'unmount') return;
    const changes = stateChangesOf(render);
    if (!changes || (render.phase === 'update' && isBackground())) return;
    if (changes.own.length > 0) addCauses(updated, render.component, changes.own);
    if (changes.library) libraries.add(changes.library);
  }, 'brief');
  const watch = new StoreWatch(client.adapters);

  return {
    stop,
    async report(): Promise<Changes> {
      renders.flush();
      const stores = await storeEntries(watch);
      const isContext = ({ head }: Entry): boolean => head.kind === 'context';
      const { entries, others } = await componentEntries(
        updated,
        stores.filter((entry) => !isContext(entry)),
      );
      // A context that only hands on a component's state would say the same thing twice.
      const told = stores.flatMap((entry) => (isContext(entry) ? withoutEchoes(entry, entries) : entry));
      const [storeList = [], componentList = []] = fitted([told, entries]);
      // State that holds only markup or elements is not listed, but a reply must not deny that it changed.
      const unlisted = entries.length + told.length + libraries.size === 0 ? countChanged(updated) : 0;
      const allStores = [...withRest(storeList, told.length), ...watch.unwatched()];
      return {
        components: withRest(componentList, entries.length + others + unlisted),
        stores: allStores.length > 0 ? allStores : undefined,
        libraryChanges: libraries.size || undefined,
      };
    },
  };
}

function countChanged(updated: Map<Component, Cause[]>): number {
  return [...updated.values()].filter((causes) => causes.some(({ before, after }) => differs(before, after)))
    .length;
}

function stateChangesOf(render: Render): StateChanges | undefined {
  if (render.stateChanges) return render.stateChanges();
  return { own: render.causes.filter(({ section }) => section === 'state') };
}

async function storeEntries(watch: StoreWatch): Promise<Entry[]> {
  const entries: Entry[] = [];
  let ids: Awaited<ReturnType<StoreWatch['ids']>> | undefined;
  for (const { store, before, after, actions } of watch.sides()) {
    const isCache = store.kind === 'tanstack-query';
    const queries = isCache ? changedQueries(before() as Bag, after() as Bag) : [];
    let found = isCache ? [] : mainDifferences(before(), after(), []);
    if (found.length + actions.length + queries.length === 0) continue;
    if (store.learnNames && found.length > 0) {
      await store.learnNames();
      found = mainDifferences(before(), after(), []);
    }
    ids ??= await watch.ids();
    const id = ids.get(store);
    const kind = id === store.kind ? undefined : store.kind;
    entries.push({ head: { id, kind, actions: fewOf(actions), queries: fewOf(queries) }, found });
  }
  return entries;
}

/** The cache keeps the object of a result that is as it was. Parameters that are objects are left out of a name. */
function changedQueries(before: Bag, after: Bag): string[] {
  return Object.keys(after)
    .filter((name) => after[name] !== before[name])
    .map((name) => name.replace(/\/[[{].*/s, '/…'));
}

function fewOf(names: unknown[]): string[] | undefined {
  const texts = [...new Set(names.map(String))];
  const shown = texts.filter(({ length }) => length <= NAME_LENGTH).slice(0, MAX_NAMES);
  const rest = texts.length - shown.length;
  return texts.length === 0 ? undefined : [...shown, ...(rest > 0 ? [`${rest} more`] : [])];
}

/** Instances of one component make one entry: that of the first, with a count of the others. */
async function componentEntries(updated: Map<Component, Cause[]>, stores: Entry[]) {
  const groups = new Map<string, { component: Component; causes: Cause[]; count: number }>();
  for (const [component, all] of updated) {
    const causes = all.filter(({ before, after }) => mainDifferences(before, after, ['state']).length > 0);
    if (causes.length === 0) continue;
    const group = groups.get(component.name) ?? { component, causes, count: 0 };
    groups.set(component.name, group);
    group.count++;
  }

  const entries: Entry[] = [];
  let others = groups.size;
  for (const [className, { component, causes, count }] of groups) {
    if (entries.length === MAX_ENTRIES) break;
    others--;
    await component.learnNames?.();
    const found = causes.flatMap((cause) =>
      mainDifferences(cause.before, cause.after, [
        'state',
        nameOfCause(component, cause) ?? String(cause.key),
      ]),
    );
    const id = component.isMounted() ? component.id : undefined;
    const head = { id, className, otherInstances: count - 1 || undefined };
    entries.push(...withoutEchoes({ head, found }, stores));
  }
  return { entries, others };
}

/** Leaves out the changes that other entries report under the same name, and the entry if none is left. */
function withoutEchoes({ head, found }: Entry, sources: Entry[]): Entry[] {
  const isSame = (first: unknown, second: unknown): boolean =>
    Object.is(first, second) || (isObject(first) && mainDifferences(first, second, ['']).length === 0);
  const isEcho = ({ path, before, after }: Difference): boolean =>
    sources.some((source) =>
      source.found.some(
        (other) =>
          (other.path.at(-1) === path.at(-1) || path.join() === 'value') &&
          isSame(other.before, before) &&
          isSame(other.after, after),
      ),
    );
  const left = found.filter((difference) => !isEcho(difference));
  return left.length > 0 ? [{ head, found: left }] : [];
}

/** Gives each entry its first change, then each its second, and so on while there is room. */
function fitted(lists: Entry[][]): Bag[][] {
  const counts = new Map<Entry, number>();
  const draw = (entry: Entry, count: number): Bag => {
    // A changed number or word says more than a list that is summed up.
    const changes = entry.found
      .toSorted((first, second) => Number(isObject(first.after)) - Number(isObject(second.after)))
      .slice(0, count)
      .map(shortChange);
    const more = entry.found.length - changes.length;
    return { ...entry.head, changes: changes.length > 0 ? changes : undefined, more: more || undefined };
  };
  const inTurns = lists
    .flatMap((list) => list.slice(0, MAX_ENTRIES).map((entry, rank) => ({ entry, rank })))
    .sort((first, second) => first.rank - second.rank);
  let spent = 0;
  for (let count = 1; count <= MAX_CHANGES; count++) {
    for (const { entry } of inTurns) {
      if (count > 1 && (counts.get(entry) !== count - 1 || entry.found.length < count)) continue;
      const cost = tokensOf(draw(entry, count)) - (count > 1 ? tokensOf(draw(entry, count - 1)) : 0);
      if (spent + cost > (count === 1 ? MAX_TOKENS : USUAL_TOKENS)) continue;
      spent += cost;
      counts.set(entry, count);
    }
  }
  return lists.map((list) =>
    list.filter((entry) => counts.has(entry)).map((entry) => draw(entry, counts.get(entry) ?? 0)),
  );
}

function withRest(shown: Bag[], total: number): unknown[] {
  return total > shown.length ? [...shown, { more: total - shown.length }] : shown;
}
