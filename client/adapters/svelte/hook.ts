// Records components and their state as the app creates them. Svelte has no hook for developer tools, so the page
// gets a facade over its runtime (`services/base/runtime-hooks/`), which asks this file for wrappers.
import type { Listener } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { framesOf, isLibraryUrl } from '../../sources/stack.ts';
import { type Context, type Effect, Flag, type Runtime, type Signal, type Wrappers } from './runtime.ts';

/** A variable that holds state. One that the app never assigns to is compiled to a bare proxy. */
export type Variable = { signal: Signal } | { proxy: unknown };

/** A component or a module, with the variables that were declared while it started. */
export interface Scope {
  file: string;
  declared: [name: string, Variable][];
  /** The `$state` fields of the class instances that it made. */
  fields: [name: string, Variable][];
  /** How many further variables there were no room for. */
  dropped: number;
}

export interface Instance extends Scope {
  props: object;
  /** The props that it reads through a function, as it does those with a default value. */
  accessors: Map<string, { flags: number; fallback: unknown }>;
  /** The effect in which it was rendered, and with which it is destroyed. */
  effect: Effect | null;
  parent?: Instance;
  children: Siblings;
  /** The tag that made it. */
  site?: { file: string; line: number };
}

const MAX_VARIABLES = 100;

/** Svelte tells nobody of an unmount, so a list drops its destroyed instances whenever it has doubled. */
class Siblings {
  #all: Instance[] = [];
  #limit = 8;

  add(instance: Instance): void {
    if (this.#all.push(instance) > this.#limit) this.#limit = 2 * this.mounted().length + 8;
  }

  mounted(): Instance[] {
    return (this.#all = this.#all.filter(isMounted));
  }
}

export const roots = new Siblings();
/** The modules that declare state outside any component, by their paths. */
export const modules = new Map<string, Scope & { url: string; isOpen: boolean }>();
export const listeners = new WeakMap<EventTarget, Listener[]>();
/** While `onGet` or `onSet` is set, compiled code calls it in place of Svelte's own function. */
export const hooked: {
  runtime?: Runtime;
  onGet?: (signal: Signal) => unknown;
  onSet?: (signal: Signal, write: () => unknown) => unknown;
} = {};

const instances = new WeakMap<Context, Instance>();

export function isMounted({ effect }: Instance): boolean {
  return !effect || (effect.f & Flag.Destroyed) === 0;
}

/** Skips the components of prebundled libraries, which do not go through the facade. */
export function instanceAt(context: Context | null | undefined): Instance | undefined {
  return context ? (instances.get(context) ?? instanceAt(context.p)) : undefined;
}

export function installHook(found: () => void): void {
  Object.defineProperty(globalThis, Symbol.for('sightline.svelte'), {
    // The host's browser and the Vite plugin may each add a facade, and only the inner one is hooked.
    value: (runtime: Runtime) => (hooked.runtime ? undefined : wrap((hooked.runtime = runtime), found)),
  });
}

function wrap(runtime: Runtime, found: () => void): Wrappers {
  let site: Instance['site'];
  const fileOf = (code: object): string => String(Reflect.get(code, runtime.FILENAME));
  // The runtime does not export the current context, but gives it to each new derived. This one never runs.
  const currentContext = (): Context | null => runtime.derived(() => undefined).ctx;

  const noteInstance = (props: object, code: object): void => {
    const context = currentContext();
    if (!context) return;
    const parent = instanceAt(context.p);
    const instance: Instance = {
      ...newScope(fileOf(code)),
      props,
      accessors: new Map(),
      effect: runtime.active_effect,
      parent,
      children: new Siblings(),
      site,
    };
    site = undefined;
    instances.set(context, instance);
    (parent?.children ?? roots).add(instance);
    if (!parent) found();
  };

  const noteVariable = (label: string, variable: Variable): void => {
    const context = currentContext();
    const scope = context ? (context.i ? undefined : instances.get(context)) : startingModule();
    if (!scope) return;
    // The label of a class's field is `Class.field`. A list may make thousands, which must not use up the room.
    const list = label.includes('.') ? scope.fields : scope.declared;
    if (list.length < MAX_VARIABLES) list.push([label.replace(/^[^.]*\.#?/, ''), variable]);
    else if (list === scope.declared) scope.dropped++;
  };

  const listening =
    (listen: Wrappers['event']): Wrappers['event'] =>
    (event, target, handler, ...options) => {
      if (target instanceof Element)
        listeners.set(target, [...(listeners.get(target) ?? []), { event, handler, element: target }]);
      return listen(event, target, handler, ...options);
    };

  const writing =
    (write: Wrappers['set']): Wrappers['set'] =>
    (signal, ...rest) =>
      hooked.onSet ? hooked.onSet(signal, () => write(signal, ...rest)) : write(signal, ...rest);

  return {
    add_svelte_meta(render, type, author, line, ...rest) {
      site = type === 'component' ? { file: fileOf(author), line } : undefined;
      try {
        return runtime.add_svelte_meta(render, type, author, line, ...rest);
      } finally {
        site = undefined;
      }
    },
    delegated: listening(runtime.delegated),
    event: listening(runtime.event),
    get: (signal) => (hooked.onGet ?? runtime.get)(signal),
    set: writing(runtime.set),
    update: writing(runtime.update),
    update_pre: writing(runtime.update_pre),
    prop(props, key, flags, fallback) {
      attempt(() => instanceAt(currentContext())?.accessors.set(key, { flags, fallback }));
      return runtime.prop(props, key, flags, fallback);
    },
    push(props, runes, code) {
      runtime.push(props, runes, code);
      if (code) attempt(() => noteInstance(props, code));
    },
    tag(signal, label) {
      attempt(() => noteVariable(label, { signal }));
      return runtime.tag(signal, label);
    },
    tag_proxy(proxy, label) {
      attempt(() => noteVariable(label, { proxy }));
      return runtime.tag_proxy(proxy, label);
    },
  };
}

function newScope(file: string): Scope {
  return { file, declared: [], fields: [], dropped: 0 };
}

/** The app's module whose top-level code is running, which is an unnamed frame at the bottom of the stack. */
function startingModule(): Scope | undefined {
  const { name, url = '' } = framesOf(new Error().stack).at(-1) ?? {};
  if (name !== '' || !url.startsWith('http') || isLibraryUrl(url)) return undefined;
  const file = decodeURI(new URL(url).pathname).slice(1);
  const known = modules.get(file);
  if (known?.url === url) return known.isOpen ? known : undefined;
  // A hot update runs the module again under another URL, and the new state replaces the old.
  const scope = { ...newScope(file), url, isOpen: true };
  modules.set(file, scope);
  void Promise.resolve().then(() => (scope.isOpen = false));
  return scope;
}
