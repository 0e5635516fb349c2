import type { Component, Definition, Edit, Listener, Path, Sections } from '../../core/adapter.ts';
import { listed, PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import { canRefill, mutate, refill } from '../../values/edits.ts';
import { alias, type Bag, isFunction, isReactive, isRef, lazyView, unwrap } from '../../values/kinds.ts';
import { type Binding, bindingsOf, providedTo, sectionOf } from './bindings.ts';
import { childrenOf, elementsOf, type Instance, isDevelopment, nameOf, visitOwn } from './instance.ts';
import { NUXT_WRAPPER, nuxtOf } from './nuxt.ts';
import { isRouted, isUnderAppCode, mayBeAppCode } from './own-code.ts';

const BUILT_IN = /^(RouterView|KeepAlive|(Base)?Transition(Group)?|AsyncComponentWrapper)$/;

const components = new WeakMap<Instance, VueComponent>();

export function componentFor(instance: Instance): VueComponent {
  const component = components.get(instance) ?? new VueComponent(instance);
  components.set(instance, component);
  return component;
}

export class VueComponent extends Identified implements Component {
  readonly framework = 'vue';
  readonly instance: Instance;

  constructor(instance: Instance) {
    super();
    this.instance = instance;
  }

  get name(): string {
    return nameOf(this.instance);
  }

  get key(): string | undefined {
    const { key } = this.instance.vnode;
    return key === null ? undefined : String(key);
  }

  isMounted(): boolean {
    return !this.instance.isUnmounted;
  }

  /** A library's component is shown if the app put it there and it draws something. */
  isWrapper(): boolean {
    const { type, parent, vnode, subTree } = this.instance;
    if (NUXT_WRAPPER.test(this.name) && nuxtOf(this.instance.appContext.app)) return true;
    if (type.__hmrId || !parent) return false;
    if (BUILT_IN.test(this.name)) return true;
    const maker = vnode.ctx;
    if (maker && !maker.type.__hmrId && isUnderAppCode(maker)) return !isRouted(this.instance);
    return subTree?.component != null && !maker?.type.__hmrId && !type.__name && !type.name;
  }

  isLibrary(): boolean {
    return !mayBeAppCode(this.instance);
  }

  parent(): Component | undefined {
    return this.instance.parent ? componentFor(this.instance.parent) : undefined;
  }

  children(): Component[] {
    return childrenOf(this.instance).map(componentFor);
  }

  elements(): Element[] {
    return elementsOf(this.instance);
  }

  limits(): string | undefined {
    const { setupState, type } = this.instance;
    if (isDevelopment(this.instance) || !type.setup || Object.keys(setupState).length > 0) return undefined;
    return 'This is a production build: the state of <script setup> goes by its index.';
  }

  read(): Sections {
    const { instance } = this;
    const bindings = bindingsOf(instance);
    const provided = providedTo(instance);
    const state = sectionOf(bindings, 'state');
    const computed = sectionOf(bindings, 'computed');
    for (const name of Object.keys(computed))
      Object.defineProperty(state, name, { get: () => computed[name] });
    const methods = sectionOf(bindings, 'methods');
    alias(methods, '$emit', instance.proxy?.$emit);
    return {
      props: { ...instance.attrs, ...(unwrap(instance.props) as Bag) },
      state,
      computed,
      refs: sectionOf(bindings, 'refs'),
      context: lazyView(provided.keys(), (name) => instance.provides[provided.get(name) ?? '']),
      methods,
    };
  }

  check([section, key = '', ...rest]: Path, next?: unknown): void {
    const refuse = (cause: string, hint: string): never => {
      throw new PageError('UNSUPPORTED', `${section ?? ''}.${key} of ${this.name} ${cause}.`, hint);
    };
    if (section === 'props') {
      if (!(key in this.instance.props))
        refuse('is not a declared prop', `It declares: ${listed(Object.keys(this.instance.props))}.`);
    } else if (section === 'context') {
      const value = this.instance.provides[providedTo(this.instance).get(key) ?? ''];
      if (!isRef(value) && !(isReactive(value) && rest.length > 0))
        refuse('is not a provided ref', 'Nothing would follow a change to it.');
    } else if (section === 'state' || section === 'computed') {
      const { holder, reactive } = this.#binding(key);
      const slot: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
      if (!reactive) refuse('is not reactive', 'Nothing would follow a change to it. Declare it with ref().');
      if (isRef(slot) && (slot as Bag).__v_isReadonly === true && rest.length === 0)
        refuse('is computed', 'Write the state that it is computed from.');
      const held = this.#toRefill(key, rest);
      if (held && !canRefill(held, next))
        refuse('is made by reactive(), and cannot be replaced', 'Write a value of the kind that it holds.');
    } else {
      throw new PageError(
        'INVALID_ARGUMENT',
        `"${section ?? ''}" cannot be written.`,
        'Write a path under props, state or context, such as state.count.',
      );
    }
  }

  write(edits: Edit[]): string | undefined {
    let note: string | undefined;
    for (const { path, value } of edits) {
      const [section, key = '', ...rest] = path;
      if (section === 'props') {
        mutate(this.instance.props, { path: [key, ...rest], value });
        note =
          'A prop lasts only until the parent next renders. To keep it, write the state that it comes from.';
      } else if (section === 'context') {
        const provided = this.instance.provides[providedTo(this.instance).get(key) ?? ''];
        mutate({ provided }, { path: ['provided', ...rest], value });
      } else this.#writeBinding(key, { path: rest, value });
    }
    return note;
  }

  listeners(): Listener[] {
    const listeners: Listener[] = [];
    const add = (props: Bag | null, element?: Element): void => {
      for (const [name, handlers] of Object.entries(props ?? {})) {
        if (!/^on[A-Z]/.test(name) || name.startsWith('onVnode')) continue;
        const event = name.charAt(2).toLowerCase() + name.slice(3);
        for (const handler of [handlers].flat().filter(isFunction))
          listeners.push({ event, handler, element });
      }
    };
    visitOwn(this.instance.subTree, ({ props, el }) => add(props, el instanceof Element ? el : undefined));
    return listeners;
  }

  definition(): Definition {
    const { type } = this.instance;
    return { code: isFunction(type) ? type : (type.setup ?? type.render), file: type.__file };
  }

  #binding(name: string): Binding {
    const bindings = bindingsOf(this.instance);
    const binding = bindings.get(name);
    if (binding?.section === 'state' || binding?.section === 'computed') return binding;
    const hint = `Under state it has: ${listed(Object.keys(sectionOf(bindings, 'state')))}. ${this.limits() ?? ''}`;
    throw new PageError('NOT_FOUND', `${this.name} has no state.${name}.`, hint.trim());
  }

  /**
   * Returns the reactive() object to refill. Replacing it would leave the script holding the old
   * object.
   */
  #toRefill(name: string, path: Path): object | undefined {
    const { holder } = this.#binding(name);
    const slot: unknown = Object.getOwnPropertyDescriptor(holder, name)?.value;
    return path.length === 0 && isReactive(slot) && holder !== this.instance.data
      ? (slot as object)
      : undefined;
  }

  #writeBinding(name: string, { path, value }: Edit): void {
    const held = this.#toRefill(name, path);
    if (held) refill(held, value);
    else mutate(this.#binding(name).holder, { path: [name, ...path], value });
  }
}
