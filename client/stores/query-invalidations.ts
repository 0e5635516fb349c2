// TanStack Query says nothing when the app invalidates a key that no query has, and the old data then stays.
import type { Store } from '../core/adapter.ts';
import { listed } from '../core/errors.ts';
import { Interceptions } from '../tracing/intercept.ts';
import type { RecordWrite } from '../tracing/types.ts';
import { brief } from '../values/fit.ts';
import { isObject } from '../values/kinds.ts';
import { peek } from '../values/peek.ts';
import type { QueryClient } from './tanstack-query.ts';

/** Records each invalidation that matches nothing. Returns the function that stops it. */
export function followInvalidations(store: Store, record: RecordWrite): (() => void) | undefined {
  if (store.kind !== 'tanstack-query') return undefined;
  const client = store.api as QueryClient;
  const interceptions = new Interceptions();
  // The library's own search is watched, because a search of our own would call the app's predicate.
  let matches: unknown[] | undefined;
  interceptions.method(Object.getPrototypeOf(client.getQueryCache()) as object, 'findAll', (proceed) => {
    const found = proceed() as unknown[];
    matches ??= found;
    return found;
  });
  interceptions.method(
    Object.getPrototypeOf(client) as object,
    'invalidateQueries',
    (proceed, [filters], self) => {
      matches = undefined;
      const result = proceed();
      if (self !== client || (matches as unknown[] | undefined)?.length !== 0) return result;
      // Version 4 also takes the key by itself.
      const key = brief(isObject(filters) && !Array.isArray(filters) ? peek(filters, 'queryKey') : filters);
      const note = `No query matches it. The cache has: ${listed(Object.keys(store.read() as object))}.`;
      record(() => [{ in: store.kind, action: `invalidate ${JSON.stringify(key ?? 'by a filter')}`, note }]);
      return result;
    },
  );
  return () => interceptions.restore();
}
