import type { Edit, Path, Store } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { attempt, messageOf, PageError } from '../core/errors.ts';
import { findStores, storesById, storeWithId } from '../stores/registry.ts';
import { differences } from '../values/diff.ts';
import { fit } from '../values/fit.ts';
import { type Bag, isFunction, isObject, isPlain } from '../values/kinds.ts';
import { isObservableObject, storedKeysOf } from '../values/mobx.ts';
import { childOf, formatPath, parsePath, storedAt, valueAt } from '../values/paths.ts';
import { dataOf, mapViews } from '../values/peek.ts';
import { revive } from '../values/revive.ts';
import { whatIsThere } from './instance.ts';
import { shownChange } from './shown-change.ts';
import type { Budget } from './snapshot.ts';
import type { LoadWrites, Target } from './writes.ts';

const SHOWN_KEYS = 8;
const SHOWN_ACTIONS = 5;
const SHOWN_CHANGES = 10;

/** The methods that read and write stores of every kind. */
export function dataMethods({ adapters }: Client, loadWrites: LoadWrites) {
  const targetFor = (id: string): Target => ({
    label: `the store ${id}`,
    find: () => storeWithId(adapters, id),
  });

  async function dispatch(id: string, store: Store, action: Bag) {
    const [writes, { checkTexts }] = await Promise.all([loadWrites(), import('../values/guard.ts')]);
    if (!store.dispatch)
      throw new PageError(
        'UNSUPPORTED',
        `${id} is a ${store.kind} store, and only Redux takes actions.`,
        'Pass "data".',
      );
    if (typeof action.type !== 'string')
      throw new PageError(
        'INVALID_ARGUMENT',
        'An action needs a "type" that is text.',
        'inspect_store lists recent actions.',
      );
    checkTexts(['action'], action);
    const before = store.read();
    try {
      store.dispatch(action);
    } catch (error) {
      throw new PageError(
        'APP_ERROR',
        `Dispatching ${action.type} threw: ${messageOf(error)}`,
        'Check its payload.',
      );
    }
    const after = store.read();
    const changes = differences(before, after);
    const keys = [...new Set(changes.map(({ path }) => path[0]))].map((key) =>
      key === undefined ? [] : [key],
    );
    const values = keys.map((path) => ({
      path,
      before: storedAt(before, path),
      after: storedAt(after, path),
    }));
    const canUndo = attempt(() => (store.check?.([]), true));
    const note = canUndo ? undefined : 'This store takes only actions, so this cannot be undone.';
    return {
      success: true,
      writeId: canUndo && values.length > 0 ? writes.record(targetFor(id), values, after) : undefined,
      changes: changes.slice(0, SHOWN_CHANGES).map(shownChange),
      // The host's undo history needs every written path, so they are sent when `changes` is
      // truncated.
      writtenPaths: canUndo && changes.length > SHOWN_CHANGES ? keys.map(formatPath) : undefined,
      moreChanges: changes.length > SHOWN_CHANGES ? changes.length - SHOWN_CHANGES : undefined,
      note: changes.length === 0 ? 'The action was dispatched, and the state did not change.' : note,
    };
  }

  return {
    async list_stores({ maxTokens }: Budget) {
      const stores = await storesById(findStores(adapters));
      await Promise.all([...stores.values()].map(async (store) => store.learnNames?.()));
      const firstOf = (keys: string[]): string[] =>
        maxTokens === undefined || keys.length <= SHOWN_KEYS
          ? keys
          : [...keys.slice(0, SHOWN_KEYS), `… ${keys.length - SHOWN_KEYS} more`];
      const keysOf = (state: unknown): string[] | undefined =>
        isObject(state)
          ? firstOf(storedKeysOf(state).filter((key) => !isFunction(childOf(state, key))))
          : undefined;
      return {
        stores: [...stores].map(([id, store]) => ({
          id,
          kind: store.kind,
          keys: attempt(() => keysOf(dataOf(store.read()))),
        })),
      };
    },

    async inspect_state_provider({
      providerId: id,
      path = '',
      maxTokens,
    }: Budget & { providerId: string; path?: string }) {
      const store = await storeWithId(adapters, id);
      const state = store.read();
      const actions = store
        .actions?.()
        .slice(-SHOWN_ACTIONS)
        .map((action) => childOf(action, 'type'));
      const details = path ? {} : { ...store.details?.(), lastActions: actions };
      const reply = fit(maxTokens, (serializer) => ({
        id,
        kind: store.kind,
        data: serializer.at(state, parsePath(path)),
        ...Object.fromEntries(Object.entries(details).map(([key, value]) => [key, serializer.show(value)])),
      }));
      const missing = reply.data === undefined && whatIsThere(state, path);
      if (missing) throw new PageError('NOT_FOUND', `${id} has nothing at "${path}".`, missing);
      return reply;
    },

    /** Pages through a store's Redux actions, or else through the members of its state. */
    async inspect_store({
      storeId: id,
      limit = 50,
      offset = 0,
      maxTokens,
    }: Budget & { storeId: string; limit?: number; offset?: number }) {
      const store = await storeWithId(adapters, id);
      const actions = store.actions?.();
      const page = actions?.slice(offset).slice(0, limit);
      const left = (actions?.slice(offset).length ?? 0) - limit;
      const more = left > 0 ? `${left} more: pass offset: ${offset + limit}.` : undefined;
      return fit(maxTokens, (serializer) => ({
        id,
        kind: store.kind,
        ...(page
          ? {
              count: actions?.length,
              more,
              omitted: store.droppedActions?.() || undefined,
              items: page.map((action) => serializer.show(action)),
            }
          : {
              data: serializer.show(store.read()),
              note: 'This store keeps no action log; data is its state.',
            }),
      }));
    },

    async modify_state_provider({
      providerId: id,
      data = {},
      action,
      dryRun,
    }: {
      providerId: string;
      data?: Bag;
      action?: Bag;
      dryRun?: boolean;
    }) {
      const store = await storeWithId(adapters, id);
      if (!action) return (await loadWrites()).make(targetFor(id), mergeEdits(store.read(), data), dryRun);
      if (Object.keys(data).length === 0) return dispatch(id, store, revive(action) as Bag);
      throw new PageError('INVALID_ARGUMENT', 'Both "data" and "action" were given.', 'Pass one of them.');
    },
  };
}

/**
 * Objects are merged into the existing ones, as in Neo.mjs. Any other value replaces the old one.
 */
function mergeEdits(state: unknown, data: Bag): Edit[] {
  const takesMerge = (held: unknown): boolean =>
    isPlain(held) || isObservableObject(held) || mapViews.has(held as object);
  const merge = (path: Path, value: unknown): Edit[] =>
    isPlain(value) && Object.keys(value).length > 0 && takesMerge(valueAt(state, path))
      ? Object.entries(value).flatMap(([key, inner]) => merge([...path, key], inner))
      : [{ path, value }];
  return Object.entries(data).flatMap(([text, json]) => merge(parsePath(text), revive(json)));
}
