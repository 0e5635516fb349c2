import type {
  Cause,
  Component,
  Definition,
  Edit,
  Listener,
  Path,
  Sections,
  Usage,
} from '../../core/adapter.ts';
import { listed, PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import { framesOf } from '../../sources/stack.ts';
import { byFirstKey, withEdits } from '../../values/edits.ts';
import { alias, type Bag, freeName, isFunction, methodsOf } from '../../values/kinds.ts';
import { peek } from '../../values/peek.ts';
import { contextWrite, learnProviderNames } from './context-write.ts';
import { contextName, providerOf } from './contexts.ts';
import {
  closest,
  codeOf,
  type Context,
  contextsOf,
  currentOf,
  type Fiber,
  type Hook,
  hooksOf,
  isComponent,
  isDevelopment,
  nameOf,
  nearest,
  Tag,
} from './fiber.ts';
import {
  contextVariables,
  libraryContexts,
  hookName,
  type HookSection,
  learnHookNames,
  learntName,
} from './hook-names.ts';
import { isAppCode, mayBeAppCode } from './own-code.ts';
import { rendererOf } from './roots.ts';
import { isAtomHook, stateOf } from './stores/jotai.ts';
import { isDressed, isElement, isWrapper } from './wrappers.ts';
import { checkHook, isSettable, noteRefs, renderTrigger, setClassState, setHook, setProps } from './write.ts';

const INSTANCE_FIELDS = /^(props|state|context|refs|updater|_react.*|__react.*)$/;

const components = new WeakMap<Fiber, ReactComponent>();
/** A token for the current synchronous run of client code, during which React cannot render. */
let turn: object | undefined;

function currentTurn(): object {
  if (!turn) queueMicrotask(endTurn);
  return (turn ??= {});
}

export function endTurn(): void {
  turn = undefined;
}

/** `fiber` must be in the current tree. */
export function componentFor(fiber: Fiber): ReactComponent {
  return componentOfPast(fiber, fiber.alternate).seenAs(fiber);
}

/**
 * Returns the component for a fiber of an earlier render. The caller passes the alternate, because
 * React unlinks it on unmount.
 */
export function componentOfPast(fiber: Fiber, alternate: Fiber | null): ReactComponent {
  const component =
    components.get(fiber) ?? (alternate && components.get(alternate)) ?? new ReactComponent(fiber);
  components.set(fiber, component);
  return component;
}

export class ReactComponent extends Identified implements Component {
  readonly framework = 'react';
  #fiber: Fiber;
  #seenIn?: object;

  constructor(fiber: Fiber) {
    super();
    this.#fiber = fiber;
  }

  seenAs(fiber: Fiber): this {
    this.#fiber = fiber;
    this.#seenIn = currentTurn();
    return this;
  }

  get fiber(): Fiber {
    if (this.#seenIn !== currentTurn()) this.seenAs(currentOf(this.#fiber) ?? this.#fiber);
    return this.#fiber;
  }

  get name(): string {
    return nameOf(this.#fiber);
  }

  get key(): string | undefined {
    const { key, return: parent } = this.#fiber;
    return (parent?.tag === Tag.Memo ? parent.key : key) ?? undefined;
  }

  isMounted(): boolean {
    return currentOf(this.#fiber) !== undefined;
  }

  isWrapper(): boolean {
    return isWrapper(this.fiber);
  }

  isLibrary(): boolean {
    return !mayBeAppCode(this.#fiber);
  }

  isDressed(): boolean {
    return isDressed(this.fiber);
  }

  parent(): Component | undefined {
    const above = closest(this.fiber.return, isComponent);
    const current = above && currentOf(above);
    return current && componentFor(current);
  }

  children(): Component[] {
    return nearest(this.fiber, isComponent).map(componentFor);
  }

  elements(): Element[] {
    return nearest(this.fiber, isElement).map(({ stateNode }) => stateNode as Element);
  }

  learnNames(): Promise<void> {
    return learnHookNames(this.fiber);
  }

  async prepareWrite(): Promise<void> {
    for (const context of contextsOf(this.fiber).keys()) {
      const provider = providerOf(context, this.fiber);
      if (provider && isAppCode(provider._debugOwner)) await learnProviderNames(provider);
    }
  }

  nameOf({ section, key }: Pick<Cause, 'section' | 'key'>): string | undefined {
    if (section === 'context')
      return [...this.#contexts()].find(([, known]) => known === key)?.[0] ?? 'context';
    const named = typeof key === 'number' ? learntName(this.fiber, key) : undefined;
    return named?.internal ? undefined : (named?.name ?? String(key));
  }

  limits(): string | undefined {
    if (!isDevelopment(this.fiber)) return 'This is a production build, so hooks go by their index.';
    return rendererOf(this.fiber) ? undefined : 'React loaded before the client, so hooks go by their index.';
  }

  read(): Sections {
    const { fiber } = this;
    const values = contextsOf(fiber);
    const context: Bag = {};
    for (const [name, used] of this.#contexts()) {
      if (libraryContexts.has(used) && !contextVariables.has(used)) alias(context, name, values.get(used));
      else context[name] = values.get(used);
    }
    const shared = { props: fiber.memoizedProps ?? {}, context };
    return {
      ...shared,
      ...(fiber.tag === Tag.Class ? classSections(fiber.stateNode as Bag) : hookSections(fiber)),
    };
  }

  check([section, key, ...rest]: Path, value?: unknown): void {
    if (key === undefined || !['props', 'state', 'refs', 'context'].includes(section ?? '')) {
      const hint = 'Write a path under props, state, refs or context, such as state.count.';
      throw new PageError('INVALID_ARGUMENT', `"${section ?? ''}" cannot be written as it is.`, hint);
    }
    if (section === 'context') contextWrite(this.#provider(key), [{ path: rest, value }]);
    if (section === 'props') renderTrigger(this.fiber);
    if (this.fiber.tag === Tag.Class || section === 'props' || section === 'context') return;
    const hook = this.#hook(section as HookSection, key);
    if (section === 'state' && (!isSettable(hook) || isAtomHook(hook))) {
      const hint = 'Write the store: list_stores names it, and modify_state_provider changes it.';
      throw new PageError('UNSUPPORTED', `state.${key} of ${this.name} is read from a store.`, hint);
    }
    if (section === 'state') checkHook(this.fiber, hook);
  }

  write(edits: Edit[]): string | undefined {
    noteRefs(this.fiber);
    const notes = [...byFirstKey(edits)].map(([section, inner]) => this.#writeSection(section, inner));
    return notes.filter(Boolean).join(' ') || undefined;
  }

  relaysListeners(): boolean {
    return this.isWrapper();
  }

  listeners(): Listener[] {
    const own = (fiber: Fiber): Fiber[] =>
      nearest(fiber, (next) => isElement(next) || (isComponent(next) && !isWrapper(next))).flatMap((next) =>
        isElement(next) ? [next, ...own(next)] : [],
      );
    return own(this.fiber).flatMap(({ memoizedProps, stateNode }) =>
      Object.entries(memoizedProps ?? {})
        .filter(([name, handler]) => /^on[A-Z]/.test(name) && isFunction(handler))
        .map(([name, handler]) => ({
          event: name.slice(2).toLowerCase(),
          handler,
          element: stateNode as Element,
        })),
    );
  }

  definition(): Definition {
    return { code: codeOf(this.fiber) };
  }

  usage(): Usage | undefined {
    const { fiber } = this;
    return usageOf(fiber.return?.tag === Tag.Memo ? fiber.return : fiber);
  }

  #writeSection(section: string, edits: Edit[]): string | undefined {
    const { fiber } = this;
    if (section === 'props') {
      setProps(fiber, edits);
      return `A prop lasts only until the parent next renders. To keep it, write the state that it comes from.`;
    }
    if (section === 'state' && fiber.tag === Tag.Class) {
      setClassState(fiber, edits);
      return undefined;
    }
    let note: string | undefined;
    for (const [key, inner] of byFirstKey(edits)) {
      if (section === 'context') note = contextWrite(this.#provider(key), inner)() ?? note;
      else if (section === 'state') {
        const hook = this.#hook('state', key);
        setHook(fiber, hook, withEdits(hook.memoizedState, inner));
      } else {
        const [holder, field] =
          fiber.tag === Tag.Class
            ? [fiber.stateNode, key]
            : [this.#hook('refs', key).memoizedState, 'current'];
        (holder as Bag)[field] = withEdits((holder as Bag)[field], inner, true);
        note = 'Writing a ref renders nothing.';
      }
    }
    return note;
  }

  #hook(section: HookSection, key: string): Hook {
    const named = hooksOf(this.fiber).flatMap((hook, index) => {
      const name = hookName(this.fiber, hook, index);
      return name?.section === section ? [{ hook, index, ...name }] : [];
    });
    const found =
      named.find(({ name }) => name === key) ??
      named.find((hook) => hook.alias === key || String(hook.index) === key);
    if (found) return found.hook;
    const names = listed(named.flatMap(({ name, internal }) => (internal ? [] : [name])));
    throw new PageError(
      'NOT_FOUND',
      `${this.name} has no ${section}.${key}.`,
      `Under ${section} it has: ${names}.`,
    );
  }

  #contexts(): Map<string, Context> {
    const named = new Map<string, Context>();
    for (const context of contextsOf(this.fiber).keys()) {
      named.set(
        freeName(contextName(context, this.fiber), (name) => named.has(name)),
        context,
      );
    }
    return named;
  }

  #provider(name: string): Fiber {
    const context = this.#contexts().get(name);
    const provider = context && providerOf(context, this.fiber);
    const current = provider && currentOf(provider);
    if (current) return current;
    const hint = `It reads: ${listed(this.#contexts().keys())}.`;
    throw new PageError('NOT_FOUND', `Nothing provides a context "${name}" to ${this.name}.`, hint);
  }
}

function hookSections(fiber: Fiber): Record<HookSection, Bag> {
  const sections: Record<HookSection, Bag> = { state: {}, refs: {}, computed: {} };
  const aliases: [Bag, string, unknown][] = [];
  hooksOf(fiber).forEach((hook, index) => {
    const named = hookName(fiber, hook, index);
    if (!named) return;
    const holder = sections[named.section];
    const value = valueOf(hook, named.section);
    if (!named.internal) holder[named.name] = value;
    for (const name of [String(index), named.alias]) if (name) aliases.push([holder, name, value]);
  });
  for (const other of aliases) alias(...other);
  return sections;
}

function valueOf(hook: Hook, section: HookSection): unknown {
  const { memoizedState } = hook;
  if (section === 'refs') return (memoizedState as Bag).current;
  return section === 'computed' && Array.isArray(memoizedState) ? memoizedState[0] : stateOf(hook);
}

function classSections(instance: Bag): Pick<Sections, 'state' | 'refs' | 'methods'> {
  const fields = Object.keys(instance).filter((key) => !INSTANCE_FIELDS.test(key));
  const refs: Bag = {};
  const methods: Bag = {};
  for (const key of [...fields, ...methodsOf(instance)]) {
    const value = peek(instance, key);
    if (isFunction(value)) methods[key] = value.bind(instance);
    else refs[key] = value;
  }
  return { state: instance.state ?? {}, refs, methods };
}

/**
 * Locates the JSX that created a fiber. React 18 records the file and line, and React 19 a stack.
 */
export function usageOf({ _debugSource, _debugStack }: Fiber): Usage | undefined {
  if (_debugSource) return { file: _debugSource.fileName, line: _debugSource.lineNumber };
  const [, caller] = framesOf(_debugStack?.stack);
  // After 10,000 elements in a burst, React stops capturing stacks and uses one placeholder.
  if (!caller || _debugStack?.stack?.includes('UnknownOwner')) return undefined;
  const { url, line, column } = caller;
  return { url, line, column };
}
