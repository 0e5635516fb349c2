// Follows writes to the state of the app's own components. A setter is a bound function that the app already
// holds, so it cannot be wrapped, and the host puts a breakpoint on the function behind it.
import type { Callable } from '../../core/adapter.ts';
import { shortChange } from '../../services/changes/summary.ts';
import { changesBetween } from '../../tracing/changes.ts';
import type { CallHook, Change, RecordWrite, WriteSource } from '../../tracing/types.ts';
import { type Bag, isFunction, isObject } from '../../values/kinds.ts';
import { peek } from '../../values/peek.ts';
import { componentOfPast } from './component.ts';
import { type Fiber, type Hook, hooksOf, isComponent, Tag, walk } from './fiber.ts';
import { isAppHook, mayBeAppCode } from './own-code.ts';
import { followRemounts } from './remounts.ts';
import { commitListeners, reactRoots } from './roots.ts';
import { watchStateMutations } from './state-mutations.ts';
import { isAtomHook } from './stores/jotai.ts';
import { isSettable, isUseState } from './write.ts';

type Queue = NonNullable<Hook['queue']>;

interface Update {
  before: unknown;
  /** Unset until React has computed it, where the app passed a function or an action. */
  result?: { value: unknown };
  /** How many other updates React computed together with it. */
  companions: number;
}

export const reactWrites: WriteSource = (record, warn) => {
  const updates = new Updates();
  const onHookCall = ([fiber, queue, action]: unknown[]): void =>
    noteHookUpdate(fiber as Fiber, queue as Queue, action, updates, record);
  const onClassCall = ([instance]: unknown[]): void => noteClassUpdate(instance as Bag, updates, record);
  const { state, reducer, classState } = findSetters();
  const hooks: Partial<CallHook>[] = [
    { target: state, onCall: onHookCall },
    { target: reducer, onCall: onHookCall },
    { target: classState, onCall: onClassCall },
  ];
  const onCommit = (): void => updates.resolve();
  commitListeners.add(onCommit);
  const stopRemounts = followRemounts(warn);
  const recordMutations = watchStateMutations(record);
  return {
    hooks: hooks.filter((hook): hook is CallHook => hook.target !== undefined),
    stop() {
      commitListeners.delete(onCommit);
      updates.resolve(true);
      stopRemounts();
      recordMutations();
    },
  };
};

/** One setter of each kind is enough, because all setters of a kind are bound to the same function. */
function findSetters(): Partial<Record<'state' | 'reducer' | 'classState', Callable>> {
  const setters: ReturnType<typeof findSetters> = {};
  const reducers = new Set<unknown>();
  const visit = (fiber: Fiber): void => {
    if (fiber.tag === Tag.Class)
      setters.classState ??= (fiber.stateNode as { updater?: { enqueueSetState?: Callable } }).updater
        ?.enqueueSetState;
    for (const hook of isComponent(fiber) ? hooksOf(fiber) : []) {
      if (!isSettable(hook) || reducers.has(hook.queue?.lastRenderedReducer)) continue;
      reducers.add(hook.queue?.lastRenderedReducer);
      setters[isUseState(hook) ? 'state' : 'reducer'] ??= hook.queue?.dispatch;
    }
  };
  for (const { current } of reactRoots()) walk(current, visit);
  return setters;
}

/** The updates that React has not yet rendered, by the hook's queue or the class's instance. */
class Updates {
  readonly #waiting = new Map<object, { read: () => unknown; rendered: unknown; updates: Update[] }>();

  add(holder: object, read: () => unknown, result?: Update['result']): Update {
    const batch = this.#waiting.get(holder) ?? { read, rendered: read(), updates: [] };
    const previous = batch.updates.at(-1);
    const update = {
      before: previous?.result ? previous.result.value : (previous?.before ?? batch.rendered),
      result,
      companions: 0,
    };
    batch.updates.push(update);
    this.#waiting.set(holder, batch);
    return update;
  }

  /** A commit may leave an update for a later one, so a state that is unchanged counts only at the end. */
  resolve(isFinal = false): void {
    for (const [holder, { read, rendered, updates }] of this.#waiting) {
      const value = read();
      if (!isFinal && Object.is(value, rendered)) continue;
      // A value that is set outright hides what the functions before it computed.
      const computed = updates.slice(updates.findLastIndex(({ result }) => result) + 1);
      for (const update of computed)
        Object.assign(update, { result: { value }, companions: computed.length - 1 });
      this.#waiting.delete(holder);
    }
  }
}

function noteHookUpdate(
  fiber: Fiber,
  queue: Queue,
  action: unknown,
  updates: Updates,
  record: RecordWrite,
): void {
  const hooks = hooksOf(fiber);
  const index = hooks.findIndex((hook) => hook.queue === queue);
  const hook = hooks[index];
  if (!hook || isAtomHook(hook) || !isAppHook(fiber, index, true)) return;
  const isState = isUseState(hook);
  const given = isState && !isFunction(action) ? { value: action } : undefined;
  const update = updates.add(queue, () => queue.lastRenderedState, given);
  const type = !isState && isObject(action) ? peek(action, 'type') : undefined;
  const component = componentOfPast(fiber, fiber.alternate);
  // The names are asked for now, since the component may be unmounted by the end of the action.
  const naming = component.learnNames().catch(() => undefined);
  record(async () => {
    await naming;
    const name = component.nameOf({ section: 'state', key: index }) ?? String(index);
    const changes = describe(component.name, ['state', name], update);
    return typeof type === 'string' ? changes.map((change) => ({ ...change, action: type })) : changes;
  });
}

function noteClassUpdate(instance: Bag, updates: Updates, record: RecordWrite): void {
  const fiber = instance._reactInternals as Fiber | undefined;
  if (!fiber || !mayBeAppCode(fiber)) return;
  const update = updates.add(instance, () => peek(instance, 'state'));
  const { name } = componentOfPast(fiber, fiber.alternate);
  record(() => describe(name, ['state'], update));
}

function describe(owner: string, path: string[], { before, result, companions }: Update): Change[] {
  if (!result)
    return [
      { in: owner, path: path.join('.'), note: 'Its result is unknown, since a later write replaced it.' },
    ];
  const after = result.value;
  const changes = changesBetween(owner, path, before, after);
  if (changes.length > 0) {
    const note = companions > 0 ? `React computed this together with ${companions} more.` : undefined;
    return changes.map((change) => ({ ...change, note }));
  }
  const { path: shownPath, before: value } = shortChange({ path, before, after });
  const note =
    isObject(after) && after === before
      ? 'It is the same object, so React does not render it.'
      : 'It had this value already.';
  return [{ in: owner, path: shownPath, after: value, note }];
}
