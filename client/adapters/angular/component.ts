import type { Component, Definition, Edit, Listener, Path, Sections } from '../../core/adapter.ts';
import { listed, PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import { accessorsOf, type Bag, isFunction, lazyView, methodsOf } from '../../values/kinds.ts';
import { withValueAt } from '../../values/paths.ts';
import { isWritableSignal, signalNodeOf } from './boxes.ts';
import { checkField, fieldOf, fieldsOf, viewOf, writeField } from './fields.ts';
import { inZone, isOwnService } from './injector.ts';
import { classNameOf, definitionOf, instanceAt, ng } from './runtime.ts';

const components = new WeakMap<object, AngularComponent>();

export function componentAt(element: Element): AngularComponent | undefined {
  const instance = instanceAt(element);
  if (!instance) return undefined;
  const component = components.get(instance) ?? new AngularComponent(instance, element);
  components.set(instance, component);
  // A hot update gives a component with a shadow root a new host.
  component.host = element;
  return component;
}

/** The component that an element hosts, or else the nearest one around it. */
export function componentAround(element: Element | null | undefined): AngularComponent | undefined {
  return element ? (componentAt(element) ?? componentAround(parentOf(element))) : undefined;
}

/** The outermost components inside a node. */
export function componentsIn(node: ParentNode): AngularComponent[] {
  const found: AngularComponent[] = [];
  const visit = (parent: ParentNode): void => {
    if (parent instanceof Element && parent.shadowRoot) visit(parent.shadowRoot);
    for (let child = parent.firstElementChild; child; child = child.nextElementSibling) {
      const component = componentAt(child);
      if (component) found.push(component);
      else visit(child);
    }
  };
  visit(node);
  return found;
}

export function withDescendants(tops: AngularComponent[]): AngularComponent[] {
  return tops.flatMap((top) => [top, ...withDescendants(top.children())]);
}

function parentOf({ parentNode, parentElement }: Element): Element | null {
  return parentNode instanceof ShadowRoot ? parentNode.host : parentElement;
}

export class AngularComponent extends Identified implements Component {
  readonly framework = 'angular';
  readonly instance: Bag;
  host: Element;

  constructor(instance: Bag, host: Element) {
    super();
    this.instance = instance;
    this.host = host;
  }

  get name(): string {
    return definitionOf(this.instance).debugInfo?.className ?? classNameOf(this.instance);
  }

  /** The fields that hold its own state. A `model()` is one, besides being an input. */
  get stateNames(): string[] {
    const { instance } = this;
    const bound = [...this.#inputs.values(), ...Object.values(definitionOf(instance).outputs)];
    return fieldsOf(instance, 'state').filter(
      (name) => !bound.includes(name) || isWritableSignal(fieldOf(instance, name)),
    );
  }

  /** The name of the field behind each input. */
  get #inputs(): Map<string, string> {
    const inputs = Object.entries(definitionOf(this.instance).inputs);
    return new Map(inputs.map(([name, field]) => [name, typeof field === 'string' ? field : field[0]]));
  }

  isMounted(): boolean {
    return this.host.isConnected && instanceAt(this.host) === this.instance;
  }

  /** A library's component is shown if one of the app's templates has put it there. */
  isWrapper(): boolean {
    if (!this.isLibrary()) return false;
    const author = ng()?.getOwningComponent(this.host);
    return !author || !definitionOf(author).debugInfo;
  }

  isLibrary(): boolean {
    return !definitionOf(this.instance).debugInfo;
  }

  parent(): Component | undefined {
    return componentAround(parentOf(this.host));
  }

  children(): AngularComponent[] {
    return componentsIn(this.host);
  }

  elements(): Element[] {
    return [this.host];
  }

  read(): Sections {
    const { instance } = this;
    const inputs = this.#inputs;
    const fields = viewOf(
      instance,
      [...inputs.values()].filter((field) => field in instance),
    );
    const state = viewOf(instance, this.stateNames);
    const getters = accessorsOf(instance).filter((name) => !inputs.has(name));
    const computed = viewOf(instance, [...fieldsOf(instance, 'computed'), ...getters]);
    for (const name of Object.keys(computed))
      Object.defineProperty(state, name, { get: () => computed[name] });
    const services = fieldsOf(instance, 'injected').filter((name) => isOwnService(fieldOf(instance, name)));
    return {
      props: lazyView(inputs.keys(), (name) => fields[inputs.get(name) ?? '']),
      state,
      computed,
      context: lazyView(services, (name) => stateOf(fieldOf(instance, name) as object)),
      methods: lazyView([...methodsOf(instance), ...fieldsOf(instance, 'method')], (name) => {
        const method = fieldOf(instance, name);
        return isFunction(method) ? method.bind(instance) : method;
      }),
    };
  }

  check([section, key = '', ...rest]: Path): void {
    if (section === 'state' || section === 'computed') checkField(this.instance, [key, ...rest]);
    else if (section === 'context' && rest.length > 0)
      checkField(fieldOf(this.instance, key) as object, rest);
    else if (section !== 'props' || !this.#inputs.has(key)) {
      const hint = `Write its state, or one of its inputs: ${listed(this.#inputs.keys())}.`;
      throw new PageError('UNSUPPORTED', `${section ?? ''}.${key} of ${this.name} cannot be written.`, hint);
    }
  }

  write(edits: Edit[]): string | undefined {
    const { instance } = this;
    inZone(() => {
      for (const {
        path: [section, key = '', ...rest],
        value,
      } of edits) {
        if (section === 'props') this.#writeInput(this.#inputs.get(key) ?? key, rest, value);
        else if (section === 'context') writeField(fieldOf(instance, key) as object, { path: rest, value });
        else writeField(instance, { path: [key, ...rest], value });
      }
      ng()?.applyChanges(instance);
    });
    return edits.some(({ path }) => path[0] === 'props')
      ? 'An input keeps this value until its parent binds another. ngOnChanges was not called.'
      : undefined;
  }

  listeners(): Listener[] {
    const { host, instance } = this;
    return [...(host.shadowRoot ?? host).querySelectorAll('*')].flatMap((element) =>
      ng()?.getOwningComponent(element) === instance
        ? (ng()?.getListeners(element) ?? []).map(({ name, callback }) => ({
            event: name,
            handler: callback,
            element,
          }))
        : [],
    );
  }

  definition(): Definition {
    return { code: this.instance.constructor, file: definitionOf(this.instance).debugInfo?.filePath };
  }

  #writeInput(field: string, keys: Path, value: unknown): void {
    const node = signalNodeOf(fieldOf(this.instance, field));
    if (node?.applyValueToInputSignal)
      node.applyValueToInputSignal(node, withValueAt(node.value, keys, value));
    else writeField(this.instance, { path: [field, ...keys], value });
  }
}

export function stateOf(service: object): Bag {
  return viewOf(service, fieldsOf(service, 'state'));
}
