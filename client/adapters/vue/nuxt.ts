import type { Store } from '../../core/adapter.ts';
import { changedInPlace } from '../../stores/changed-in-place.ts';
import { mutate } from '../../values/edits.ts';
import { type Bag, isPlain } from '../../values/kinds.ts';
import { dataOf, peek } from '../../values/peek.ts';
import { unproxied } from '../../values/proxies.ts';
import type { App } from './instance.ts';

interface NuxtApp {
  isHydrating?: boolean;
  payload: { state: Bag };
  _asyncData: Record<string, { data: unknown; status: unknown; error: unknown } | undefined>;
}

/** Nuxt's components that only arrange the app's layouts and pages. */
export const NUXT_WRAPPER =
  /^(?:nuxt-root|Nuxt(?:Page|Layout\w*|RouteAnnouncer|LoadingIndicator)|RouteProvider|LayoutLoader)$/;
/** What Nuxt and its router provide to every component. */
export const NUXT_PROVIDED = /^(?:route|route location|layout|layout-meta|usehead)$/;

const STATE_PREFIX = '$s';

const identities = new WeakMap<object, Map<string, object>>();

export function nuxtOf(app: App | undefined): NuxtApp | undefined {
  // It is behind a getter of Nuxt's own, which only returns it.
  return (app as { $nuxt?: NuxtApp } | undefined)?.$nuxt;
}

export function awaitsHydration(apps: App[]): boolean {
  return (
    document.getElementById('__NUXT_DATA__') !== null &&
    !apps.some((app) => nuxtOf(app)?.isHydrating === false)
  );
}

/** A store for each key of `useState`, and one for all that `useFetch` and `useAsyncData` have loaded. */
export function nuxtStores(app: App): Store[] {
  const nuxt = nuxtOf(app);
  if (!nuxt) return [];
  const keys = Object.keys(unproxied(nuxt.payload.state)).filter((key) => /^\$s(?!_)/.test(key));
  const hasData = Object.keys(unproxied(nuxt._asyncData)).length > 0;
  return [...keys.map((key) => stateStore(nuxt, key)), ...(hasData ? [dataStore(nuxt)] : [])];
}

/** A value that has no keys of its own is shown as `{value}`. */
function stateStore(nuxt: NuxtApp, key: string): Store {
  const { state } = nuxt.payload;
  const known = identities.get(nuxt) ?? new Map<string, object>();
  const identity = known.get(key) ?? {};
  identities.set(nuxt, known.set(key, identity));
  const isWhole = (): boolean => isPlain(dataOf(peek(state, key)));
  return {
    api: {},
    ...changedInPlace(() => (isWhole() ? state[key] : { value: state[key] })),
    kind: 'useState',
    identity,
    name: () => key.slice(STATE_PREFIX.length),
    write(edits) {
      for (const { path, value } of edits)
        mutate(state, { path: [key, ...path.slice(isWhole() ? 0 : 1)], value });
      return undefined;
    },
  };
}

function dataStore({ _asyncData: loads }: NuxtApp): Store {
  const partOf = (part: 'data' | 'status'): Bag => {
    const raw = unproxied(loads);
    return Object.fromEntries(Object.keys(raw).flatMap((key) => (raw[key] ? [[key, raw[key][part]]] : [])));
  };
  return {
    api: {},
    ...changedInPlace(() => partOf('data')),
    kind: 'useAsyncData',
    identity: loads,
    name: () => 'asyncData',
    details: () => ({ status: partOf('status') }),
    write(edits) {
      for (const edit of edits) mutate(partOf('data'), edit);
      return 'The next refresh of this data replaces the value.';
    },
  };
}
