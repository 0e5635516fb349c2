import type { Store } from '../core/adapter.ts';
import { listed, PageError } from '../core/errors.ts';
import { byFirstKey, withEdits } from '../values/edits.ts';
import { alias, type Bag, freeName, isObject, methodsOf } from '../values/kinds.ts';
import { Serializer } from '../values/serialize.ts';

const KEY_PART = { depth: 20, items: 10_000, text: 100_000 };

interface Query {
  queryKey: unknown[];
  queryHash: string;
  state: { data: unknown; status: string; fetchStatus: string; error: unknown };
  isStale(): boolean;
}

export interface QueryClient {
  getQueryCache(): {
    getAll(): Query[];
    subscribe(listener: (event: { action?: { type: string } }) => void): () => void;
  };
  setQueryData(key: unknown[], update: () => unknown): void;
}

/** Serializes part of a query key like `JSON.stringify`, but without calling the app's `toJSON`. */
function textOfPart(part: object): string {
  const shown = new Serializer(KEY_PART).show(part);
  return JSON.stringify(shown, (_, value: Bag | null) => value?.$date ?? value?.$json ?? value);
}

/**
 * Presents a QueryClient as a store. Each query's data is under its key's parts joined by slashes,
 * such as `todos/1`.
 */
export function asQueryClient(value: unknown): Store | undefined {
  if (!isObject(value) || !('getQueryCache' in value) || !methodsOf(value).includes('setQueryData'))
    return undefined;
  const client = value as unknown as QueryClient;
  const named = (): Map<string, Query> => {
    const queries = new Map<string, Query>();
    for (const query of client.getQueryCache().getAll()) {
      const name = query.queryKey.map((part) => (isObject(part) ? textOfPart(part) : String(part))).join('/');
      queries.set(
        freeName(name, (taken) => queries.has(taken)),
        query,
      );
    }
    return queries;
  };
  const queryNamed = (name: string): Query => {
    const query = named().get(name) ?? [...named().values()].find(({ queryHash }) => queryHash === name);
    if (query) return query;
    throw new PageError('NOT_FOUND', `There is no query "${name}".`, `There are: ${listed(named().keys())}.`);
  };

  return {
    kind: 'tanstack-query',
    identity: client,
    api: client,
    name: () => undefined,
    read() {
      const data = Object.fromEntries([...named()].map(([name, { state }]) => [name, state.data]));
      for (const { queryHash, state } of named().values()) alias(data, queryHash, state.data);
      return data;
    },
    subscribe: (listener) =>
      client.getQueryCache().subscribe(({ action }) => action?.type === 'success' && listener()),
    details: () => ({
      queries: [...named().values()].map((query) => {
        const { status, fetchStatus, error } = query.state;
        return {
          queryKey: query.queryKey,
          status,
          fetchStatus,
          stale: query.isStale(),
          error: error ?? undefined,
        };
      }),
    }),
    check: ([name = '']) => void queryNamed(name),
    write(edits) {
      for (const [name, inner] of byFirstKey(edits)) {
        const { queryKey, state } = queryNamed(name);
        client.setQueryData(queryKey, () => withEdits(state.data, inner));
      }
      return 'The data lasts only until the query is fetched again.';
    },
  };
}
