import type { Callable, Store } from '../../../core/adapter.ts';
import { PageError } from '../../../core/errors.ts';
import { withEdits } from '../../../values/edits.ts';
import { type Bag, isFunction } from '../../../values/kinds.ts';
import { holdsState, type StateHolder, WeakList } from './immutable.ts';

interface ReduxStore extends StateHolder {
  dispatch(action: unknown): unknown;
  replaceReducer(reducer: Reducer): void;
}
type Reducer = (state: unknown, action: Bag) => unknown;
type Create = (reducer: Reducer, initial: unknown) => ReduxStore;
type Enhancer = (create: Create) => Create;

interface ActionLog {
  recent: unknown[];
  dropped(): number;
  /** Bypasses the middleware, which might log, persist or reject the client's own action. */
  dispatch(action: Bag): unknown;
}

const COMPOSE = '__REDUX_DEVTOOLS_EXTENSION_COMPOSE__';
const REPLACE_STATE = '@@sightline/replaceState';
const MAX_ACTIONS = 200;

/** The logs are keyed by `getState`, because middleware wraps the store but keeps that function. */
const logs = new WeakMap<object, ActionLog>();
const made = new WeakList<ReduxStore>();

/**
 * Defines Redux DevTools' compose global, through which apps pass their enhancers. The real
 * extension keeps working.
 */
export function installRedux(): void {
  const globals = globalThis as Bag;
  const extension = globals[COMPOSE];
  const compose = (base: unknown, enhancers: unknown[]): Enhancer => {
    // The extension wraps the state and the actions, so the log goes between it and the app's enhancers.
    const own: Enhancer = (create) =>
      (enhancers as Enhancer[]).reduceRight((next, enhance) => enhance(next), withLog(create));
    const whole = isFunction(base) ? (base(own) as Enhancer) : own;
    return (create) => (reducer, initial) => {
      const store = whole(create)(reducer, initial);
      made.add(store);
      return store;
    };
  };
  globals[COMPOSE] = (...given: unknown[]) => {
    if (given.every(isFunction)) return compose(extension, given);
    const configured = isFunction(extension) ? extension(...given) : undefined;
    return (...enhancers: Callable[]) => compose(configured, enhancers);
  };
}

function withLog(create: Create): Create {
  return (reducer, initial) => {
    const recent: unknown[] = [];
    let total = 0;
    const replaceable =
      (inner: Reducer): Reducer =>
      (state, action) =>
        action.type === REPLACE_STATE ? action.state : inner(state, action);
    const store = create(replaceable(reducer), initial);
    logs.set(store.getState, {
      recent,
      dropped: () => total - recent.length,
      dispatch: (action) => store.dispatch(action),
    });
    return {
      ...store,
      // Actions are logged here and not in the reducer, because the extension replays actions
      // through the reducer.
      dispatch(action) {
        total++;
        if (recent.push(action) > MAX_ACTIONS) recent.shift();
        return store.dispatch(action);
      },
      replaceReducer: (next) => store.replaceReducer(replaceable(next)),
    };
  };
}

export function madeReduxStores(): unknown[] {
  return made.list();
}

export function asRedux(value: unknown): Store | undefined {
  if (!holdsState(value, 'dispatch')) return undefined;
  const store = value as ReduxStore;
  const log = logs.get(store.getState);
  return {
    kind: 'redux',
    identity: store.getState,
    api: store,
    name: () => undefined,
    read: () => store.getState(),
    subscribe: (listener) => store.subscribe(listener),
    check() {
      if (log) return;
      throw new PageError(
        'UNSUPPORTED',
        'This Redux store was made without DevTools support, or before the client loaded, so only actions change it.',
        'Pass "action" in place of "data".',
      );
    },
    write: (edits) => void log?.dispatch({ type: REPLACE_STATE, state: withEdits(store.getState(), edits) }),
    takeOver:
      log &&
      ((data) => log.dispatch({ type: REPLACE_STATE, state: { ...(store.getState() as object), ...data } })),
    actions: log && (() => log.recent),
    droppedActions: () => log?.dropped() ?? 0,
    dispatch: (action) => store.dispatch(action),
  };
}
