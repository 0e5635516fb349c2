// NgRx's stores are a library's classes, so they are known by their shape.
import type { Callable, Store } from '../../core/adapter.ts';
import { PageError } from '../../core/errors.ts';
import { type Bag, isObject } from '../../values/kinds.ts';
import { isSubject } from './boxes.ts';
import { inZone, serviceWith } from './injector.ts';

/** The signals behind a `signalStore`, one for each key of its state. */
export function signalStoreState(service: unknown): Bag | undefined {
  if (!isObject(service)) return undefined;
  const key = Object.getOwnPropertySymbols(service).find(({ description }) => description === 'STATE_SOURCE');
  const source: unknown = key && Reflect.get(service, key);
  return isObject(source) ? source : undefined;
}

export function findGlobalStore(): Store[] {
  const store = serviceWith('dispatch', 'selectSignal', 'addReducer');
  const state = store?.source;
  if (!store || !isSubject(state)) return [];
  const refuse = (): never => {
    throw new PageError(
      'UNSUPPORTED',
      "NgRx's store changes only through its reducers.",
      'Pass an action to dispatch.',
    );
  };
  return [
    {
      kind: 'ngrx',
      identity: store,
      api: store,
      name: () => 'ngrx',
      read: () => state._value,
      dispatch: (action) => inZone(() => (store.dispatch as Callable)(action)),
      check: refuse,
      write: refuse,
    },
  ];
}
