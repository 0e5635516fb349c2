import type { Component, Path } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { listed, messageOf, PageError } from '../core/errors.ts';
import { componentWithId } from '../core/ids.ts';
import { findStores, storesById } from '../stores/registry.ts';
import { fit } from '../values/fit.ts';
import { isImmutable } from '../values/immutable.ts';
import { type Bag, isFunction, isObject, methodsOf } from '../values/kinds.ts';
import { isObservable } from '../values/mobx.ts';
import { ABSENT, childOf, formatPath, liveChildOf, opened, parsePath, valueAt } from '../values/paths.ts';
import { revive } from '../values/revive.ts';
import { type Query, queryComponents } from './query.ts';
import { type Budget, drawProperties, fullPath, viewOf } from './snapshot.ts';
import type { LoadWrites, Side } from './writes.ts';

const NOTE_TOKENS = 120;

/** The methods that read and write one component, and call its methods. */
export function instanceMethods(client: Client, writes: LoadWrites) {
  const named = async (id: string): Promise<Component> => {
    const component = client.components.get(id);
    await component.learnNames?.();
    return component;
  };

  async function callable(id: string, path: Path): Promise<{ holder: unknown; choices?: object }> {
    const store = componentWithId(id) ? undefined : (await storesById(findStores(client.adapters))).get(id);
    const view = store ? { methods: store.api } : viewOf(await named(id));
    const starts = [['methods'], [], ['props'], ['state']];
    const leadsTo =
      (steps: Path) =>
      (section: Path): boolean =>
        valueAt(view, [...section, ...steps]) !== ABSENT;
    const start = starts.find(leadsTo(path)) ?? starts.find(leadsTo(path.slice(0, 1))) ?? [];
    const { checkCallable } = await import('../values/guard.ts');
    checkCallable(view, [...start, ...path]);
    const holder = [...start, ...path.slice(0, -1)].reduce<unknown>(liveChildOf, view);
    return { holder: opened(holder), choices: view.methods as object | undefined };
  }

  return {
    async find_instances(query: Query) {
      const { components, ...rest } = await queryComponents(client, { ...query, wrappers: true });
      return { instances: components, ...rest };
    },

    async get_instance_properties({
      id,
      properties: paths,
      maxTokens,
    }: Budget & { id: string; properties: string[] }) {
      const component = await named(id);
      const properties = fit(maxTokens && maxTokens - NOTE_TOKENS, await drawProperties(component, paths));
      const missing = paths.find((path) => properties[path] === undefined);
      const notes = [
        missing && whatIsThere(viewOf(component), missing),
        paths.some((path) => path.startsWith('state')) && component.limits?.(),
      ];
      return { properties, note: notes.filter(Boolean).join(' ') || undefined };
    },

    async set_instance_properties({
      id,
      properties,
      dryRun,
    }: {
      id: string;
      properties: Bag;
      dryRun?: boolean;
    }) {
      const component = await named(id);
      const view = viewOf(component);
      const edits = Object.entries(properties).flatMap(([text, json]) => {
        const path = fullPath(view, text);
        const value = revive(json);
        // `{state: {count: 1}}` means `state.count`.
        const isSection = path.length === 1 && isObject(value) && isObject(valueAt(view, path));
        return isSection
          ? Object.entries(value).map(([key, inner]) => ({ path: [...path, key], value: inner }))
          : { path, value };
      });
      return (await writes()).make(
        { label: `${component.name} (${id})`, find: () => named(id) },
        edits,
        dryRun,
      );
    },

    async restore_write({ writeId, to }: { writeId: number; to: Side }) {
      await (await writes()).restore(writeId, to);
      return { success: true };
    },

    async call_method({
      id,
      method,
      args = [],
      maxTokens,
    }: Budget & { id: string; method: string; args?: unknown[] }) {
      const path = parsePath(method);
      const { holder, choices } = await callable(id, path);
      const code = methodOf(holder, path.at(-1) ?? '');
      if (!isFunction(code)) {
        const names = [
          ...new Set([...Object.getOwnPropertyNames(choices ?? {}), ...methodsOf(choices ?? {})]),
        ].filter((key) => isFunction(childOf(choices, key)));
        const hint = `Its methods are: ${listed(names)}. A function among the props goes by its path, such as props.onSave.`;
        throw new PageError('NOT_FOUND', `${id} has no function "${method}".`, hint);
      }
      const given = args.map(revive);
      let result: unknown;
      try {
        result = await code.apply(holder, given);
      } catch (error) {
        throw new PageError('APP_ERROR', `${method} threw: ${messageOf(error)}`, 'Check its arguments.');
      }
      try {
        return fit(maxTokens, (serializer) => ({ result: serializer.show(result) }));
      } catch (error) {
        const problem = `${method} ran, but its result cannot be returned. ${messageOf(error)}`;
        throw new PageError('TOO_LARGE', problem, 'Read what it changed with get_instance_properties.');
      }
    },
  };
}

/**
 * On an Immutable.js or MobX collection, a path resolves to data, so its methods are looked up
 * directly.
 */
function methodOf(holder: unknown, name: string): unknown {
  const isCollection = isImmutable(holder) || isObservable(holder);
  const own = isCollection ? (holder as Bag)[name] : undefined;
  return isFunction(own) ? own : opened(liveChildOf(holder, name));
}

/** Explains where a path stops resolving, and lists the keys that exist at that point. */
export function whatIsThere(root: unknown, text: string): string | undefined {
  const path = parsePath(text);
  const depth = path.findIndex((_, index) => valueAt(root, path.slice(0, index + 1)) === ABSENT);
  if (depth === -1) return undefined;
  const holder = valueAt(root, path.slice(0, depth));
  const keys = listed(isObject(holder) ? Object.keys(holder) : []);
  return `There is no ${formatPath(path.slice(0, depth + 1))}. The keys at that level are: ${keys}.`;
}
