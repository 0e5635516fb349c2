// Finds out where each hook is called by watching a render that the app does anyway.
//
// Every hook begins by reading React's current dispatcher. During the first render of each component function,
// that read takes a stack and counts the hooks that the fiber has so far. The app gets React's own dispatcher,
// and none of its code is called.
import { attempt } from '../../core/errors.ts';
import { captureStack, type Frame, framesOf } from '../../sources/stack.ts';
import type { Bag } from '../../values/kinds.ts';
import { codeOf, type Context, type ContextUse, type Fiber, hasRendered, type Hook, Tag } from './fiber.ts';

/**
 * The number of stack frames above React's hook: `captureStack`, `Recording.noteCall`, the getter
 * and `resolveDispatcher`.
 */
const FRAMES_ABOVE_HOOK = 4;
const MAX_CALLS = 2000;
const CALLS_COMPONENT = /react.stack.bottom.frame|renderWithHooks/;
const WITH_HOOKS = new Set<number>([Tag.Function, Tag.Indeterminate, Tag.ForwardRef, Tag.SimpleMemo]);

export class HookCall {
  /** The hook's index in the fiber's hook list, if this call added a hook. */
  readonly index: number;
  context?: Context;
  #stack: Error | Frame[];

  constructor(index: number, stack: Error) {
    this.index = index;
    this.#stack = stack;
  }

  /**
   * The frames from the component's call down to React's own hook. They are parsed lazily, because
   * formatting a stack is slow.
   */
  get frames(): Frame[] {
    if (Array.isArray(this.#stack)) return this.#stack;
    const all = framesOf(this.#stack.stack);
    const end = all.findIndex(({ name }) => CALLS_COMPONENT.test(name));
    return (this.#stack = all.slice(FRAMES_ABOVE_HOOK, Math.max(end, 0)).reverse());
  }

  /** The name of React's own hook, such as `useState`. */
  get primitive(): string | undefined {
    return /\buse(?:[A-Z][A-Za-z]*)?\b/.exec(this.frames.at(-1)?.name ?? '')?.[0];
  }
}

/** The hooks that one component function calls. */
export interface HookCalls {
  all: HookCall[];
  /** The same calls, by index in the fiber's hook list. */
  byIndex: (HookCall | undefined)[];
  /** React's `_debugHookTypes`, joined. It reveals an instance that calls different hooks. */
  kinds: string;
}

class Recording {
  readonly fiber: Fiber;
  readonly #calls: HookCalls = { all: [], byIndex: [], kinds: '' };
  #count = 0;
  #lastHook?: Hook;
  #lastUse?: ContextUse;

  constructor(fiber: Fiber) {
    this.fiber = fiber;
  }

  noteCall(): void {
    this.catchUp();
    if (this.#calls.all.length < MAX_CALLS) this.#calls.all.push(new HookCall(this.#count, captureStack()));
  }

  /** Attributes the hooks and contexts that the fiber has gained to the latest call. */
  catchUp(): void {
    const { fiber } = this;
    const { all, byIndex } = this.#calls;
    const call = all.length < MAX_CALLS ? all.at(-1) : undefined;
    let hook = this.#lastHook ? this.#lastHook.next : (fiber.memoizedState as Hook | null);
    for (; hook; hook = hook.next) {
      byIndex[this.#count++] = call;
      this.#lastHook = hook;
    }
    for (
      let use = this.#lastUse ? this.#lastUse.next : fiber.dependencies?.firstContext;
      use;
      use = use.next
    ) {
      if (call) call.context ??= use.context;
      this.#lastUse = use;
    }
  }

  /** A render that threw or suspended has not reached all of its hooks, so the next one is watched as well. */
  finish(): void {
    if (!hasRendered(this.fiber)) return;
    recorded.set(codeOf(this.fiber) as object, { ...this.#calls, kinds: kindsOf(this.fiber) });
  }
}

const recorded = new WeakMap<object, HookCalls>();
const joinedKinds = new WeakMap<string[], string>();
const watched = new WeakSet<Bag>();
let recording: Recording | undefined;

/** Undefined in a production build, and for a component that has not rendered since the client loaded. */
export function hookCallsOf(fiber: Fiber): HookCalls | undefined {
  if (recording && hasRendered(recording.fiber)) endRecording();
  const calls = recorded.get(codeOf(fiber) as object);
  return calls?.kinds === kindsOf(fiber) ? calls : undefined;
}

function kindsOf({ _debugHookTypes: kinds }: Fiber): string {
  if (!kinds) return '';
  if (!joinedKinds.has(kinds)) joinedKinds.set(kinds, kinds.join());
  return joinedKinds.get(kinds) ?? '';
}

function endRecording(): void {
  const ended = recording;
  recording = undefined;
  attempt(() => ended?.finish());
}

/** `holder` keeps the dispatcher: as `H` in React 19, and as `current` in 18. */
export function watchHookCalls(holder: Bag, renderingFiber: () => Fiber | undefined): void {
  const key = 'H' in holder ? 'H' : 'current';
  // If another tool has installed an accessor, it is left alone, and hooks are named by their
  // index.
  if (watched.has(holder) || !Object.getOwnPropertyDescriptor(holder, key)?.writable) return;
  watched.add(holder);
  let dispatcher = holder[key];
  Reflect.defineProperty(holder, key, {
    get() {
      if (recording && recording.fiber === renderingFiber()) recording.noteCall();
      return dispatcher;
    },
    // React sets a dispatcher before and after each component's function.
    set(next: unknown) {
      dispatcher = next;
      const fiber = renderingFiber();
      if (recording && recording.fiber === fiber) {
        recording.catchUp();
        return;
      }
      if (recording) endRecording();
      if (
        fiber?.memoizedState === null &&
        WITH_HOOKS.has(fiber.tag) &&
        !recorded.has(codeOf(fiber) as object)
      )
        recording = new Recording(fiber);
    },
  });
}
