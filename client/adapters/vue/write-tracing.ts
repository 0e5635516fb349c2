// Follows writes to refs and reactive objects. Each one passes a setter or a trap on a prototype that Vue shares.
import type { Path } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { shortChange } from '../../services/changes/summary.ts';
import { captureStack } from '../../sources/stack.ts';
import { changesBetween } from '../../tracing/changes.ts';
import { Interceptions } from '../../tracing/intercept.ts';
import type { Change, RecordWrite, WriteSource } from '../../tracing/types.ts';
import { describeOpaque } from '../../values/describe.ts';
import { type Bag, isObject, isReactive, isRef, unwrap } from '../../values/kinds.ts';
import { formatPath } from '../../values/paths.ts';
import { peek } from '../../values/peek.ts';
import { proxies, unproxied } from '../../values/proxies.ts';
import { ABSENT } from '../../values/types.ts';
import { rootOf, vueApps } from './apps.ts';
import { nameOf, walk } from './instance.ts';
import { nuxtOf } from './nuxt.ts';
import { ownStateOf } from './own-code.ts';
import { findStores } from './stores.ts';

const MAX_OBJECTS = 50_000;
const MAX_DEPTH = 8;

export const vueWrites: WriteSource = (record) => {
  const interceptions = new Interceptions();
  const state = new AppState();
  state.survey();
  const lists = new ListWrites(state, record);
  const note = (target: object, keys: string[], before: unknown, after: unknown): void =>
    attempt(() => {
      if (!lists.take(target))
        noteWrite(state, record, { target, keys, before: unwrap(before), after: unwrap(after) });
    });

  for (const prototype of state.refPrototypes) {
    interceptions.setter(prototype, 'value', (proceed, [value], ref) => {
      note(ref, [], ref._rawValue, value);
      return proceed();
    });
  }
  for (const prototype of state.handlerPrototypes) {
    for (const trap of ['set', 'deleteProperty']) {
      interceptions.method(prototype, trap, (proceed, [target, key, value], handler) => {
        const before = peek(target as object, key as string);
        // Props are shallow, and a write to a ref inside an object goes on to the ref's own setter.
        if (typeof key === 'string' && !handler._isShallow && !(trap === 'set' && isRef(before)))
          note(target as object, [key], before, trap === 'set' ? value : ABSENT);
        return proceed();
      });
    }
  }
  return {
    stop() {
      interceptions.restore();
      lists.finish();
      state.survey();
    },
  };
};

interface Write {
  target: object;
  keys: string[];
  before: unknown;
  after: unknown;
}

function noteWrite(state: AppState, record: RecordWrite, { target, keys, before, after }: Write): void {
  if (Object.is(before, after)) return;
  // An object may be changed in place later, so it is described now. Its owner may only be known at the end.
  const isKnown = state.holders.has(target);
  const changes = isKnown
    ? changesBetween('', ['value'], before, after)
    : [shortChange({ path: ['value'], before, after })];
  record(() => state.name(target, keys, changes));
}

/** One call of `unshift` or `sort` writes to many places of a list. Those writes are told as one. */
class ListWrites {
  readonly #state: AppState;
  readonly #record: RecordWrite;
  #open?: { list: unknown[]; stack?: string; before: unknown[]; changes: Change[] };

  constructor(state: AppState, record: RecordWrite) {
    this.#state = state;
    this.#record = record;
  }

  /** Called before each write. Returns whether it is one to a known list. */
  take(target: object): boolean {
    const isList = Array.isArray(target) && this.#state.holders.has(target);
    // The frames of Vue's own traps differ between setting and deleting, so they are left out.
    const stack = isList
      ? captureStack().stack?.replace(/^[^]*?\bProxy\.(?=\w+ \(<anonymous>\))/, '')
      : undefined;
    if (this.#open?.list === target && this.#open.stack === stack) return true;
    this.finish();
    if (!isList) return false;
    const changes: Change[] = [];
    this.#open = { list: target, stack, before: [...(target as unknown[])], changes };
    this.#record(() => this.#state.name(target, [], changes));
    return true;
  }

  finish(): void {
    const open = this.#open;
    this.#open = undefined;
    open?.changes.push(...changesBetween('', ['value'], open.before, [...open.list]));
  }
}

/** The refs and raw objects that make up the state of the app's own components and stores. */
class AppState {
  readonly holders = new Map<object, { owner: string; path: Path }>();
  readonly refPrototypes = new Set<Bag>();
  readonly handlerPrototypes = new Set<Bag>();
  #seen = new Set<object>();

  /** Adds what is there now. What was found earlier keeps its name, also if it has been unmounted since. */
  survey(): void {
    this.#seen = new Set();
    for (const store of findStores()) {
      const name = store.name();
      if (typeof name === 'string') attempt(() => this.#visit(store.read(), name, []));
    }
    for (const app of vueApps()) this.#visit(nuxtOf(app)?.payload.state, 'useState', []);
    for (const root of vueApps().flatMap((app) => rootOf(app) ?? [])) {
      walk(root, (instance) => {
        this.#notePrototypes(instance.props);
        for (const held of Object.keys(instance.setupState).map((key) => peek(instance.setupState, key)))
          this.#notePrototypes(held);
        for (const { name, holder, source } of attempt(() => ownStateOf(instance)) ?? [])
          this.#visit(source ?? holder, nameOf(instance), source ? ['state', name] : ['state']);
      });
    }
  }

  /** Gives changes whose paths start at `value` the owner and the path of the object that was written to. */
  name(target: object, keys: string[], changes: Omit<Change, 'in'>[]): Change[] {
    const holder = this.holders.get(target);
    if (!holder) return [];
    const start = formatPath([...holder.path, ...keys]);
    return changes.map((change) => ({
      ...change,
      in: holder.owner,
      path: start + (change.path ?? '').slice('value'.length),
    }));
  }

  #visit(held: unknown, owner: string, path: Path): void {
    if (!isObject(held) || path.length > MAX_DEPTH || this.#seen.size > MAX_OBJECTS) return;
    const raw = unproxied(held);
    if (this.#seen.has(raw)) return;
    this.#seen.add(raw);
    this.#notePrototypes(held);
    if (isRef(raw) ? !('_rawValue' in raw) : describeOpaque(held) !== undefined) return;
    if (!this.holders.has(raw)) this.holders.set(raw, { owner, path });
    if (isRef(raw)) this.#visit(unwrap(raw), owner, path);
    else for (const key of Object.keys(raw)) this.#visit(peek(raw, key), owner, [...path, key]);
  }

  #notePrototypes(held: unknown): void {
    if (isRef(held) && '_rawValue' in held) this.refPrototypes.add(Object.getPrototypeOf(held) as Bag);
    const handler = isReactive(held) ? proxies.get(held as object)?.[1] : undefined;
    if (handler && '_isShallow' in handler) this.handlerPrototypes.add(Object.getPrototypeOf(handler) as Bag);
  }
}
