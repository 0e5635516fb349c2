import type { Component, Definition, Edit, Listener, Path, Sections, Usage } from '../../core/adapter.ts';
import { PageError } from '../../core/errors.ts';
import { Identified } from '../../core/ids.ts';
import { isLibraryUrl } from '../../sources/stack.ts';
import { lazyView } from '../../values/kinds.ts';
import { type Instance, instanceAt, isMounted, listeners } from './hook.ts';
import { hasSpread, propNames, propOf } from './props.ts';
import { isKitFile, type Marked, nameOfFile } from './runtime.ts';
import { createSnapshotter } from './values.ts';
import { namesIn, valueOf, variablesOf, writableAt, writeVariable } from './variables.ts';

const components = new WeakMap<Instance, SvelteComponent>();

export function componentFor(instance: Instance): SvelteComponent {
  const component = components.get(instance) ?? new SvelteComponent(instance);
  components.set(instance, component);
  return component;
}

export function instanceOf(element: Marked | null): Instance | undefined {
  return element
    ? (instanceAt(element.__svelte_meta?.component) ?? instanceOf(element.parentElement))
    : undefined;
}

/** Instances are recorded as they are made, which is not their order once a list has changed. */
export function inDocumentOrder(instances: Instance[]): Instance[] {
  const placed = instances.map((instance) => ({ instance, node: instance.effect?.nodes?.start }));
  const drawn = placed.filter(({ node }) => node?.isConnected);
  drawn.sort(({ node: first }, { node: second }) => {
    if (!first || !second || first === second) return 0;
    return first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
  });
  return [...drawn, ...placed.filter(({ node }) => !node?.isConnected)].map(({ instance }) => instance);
}

export class SvelteComponent extends Identified implements Component {
  readonly framework = 'svelte';
  readonly instance: Instance;

  constructor(instance: Instance) {
    super();
    this.instance = instance;
  }

  get name(): string {
    return nameOfFile(this.instance.file);
  }

  isMounted(): boolean {
    return isMounted(this.instance);
  }

  isWrapper(): boolean {
    return isKitFile(this.instance.file);
  }

  isLibrary(): boolean {
    return this.isWrapper() || isLibraryUrl(this.instance.file);
  }

  parent(): Component | undefined {
    return this.instance.parent && componentFor(this.instance.parent);
  }

  children(): Component[] {
    return inDocumentOrder(this.instance.children.mounted()).map(componentFor);
  }

  /** Without hot updates a component shares its effect with its parent, so each element's owner is checked. */
  elements(): Element[] {
    let { effect } = this.instance;
    while (effect && !effect.nodes) effect = effect.parent;
    const { start = null, end } = effect?.nodes ?? {};
    const tops: Element[] = [];
    for (let node = start; node; node = node === end ? null : node.nextSibling)
      if (node instanceof Element) tops.push(node);
    const own = (element: Element): Element[] =>
      this.#holds(instanceOf(element)) ? [element] : [...element.children].flatMap(own);
    return tops.flatMap(own);
  }

  read(): Sections {
    const { instance } = this;
    const copy = createSnapshotter();
    const read = (name: string): unknown => {
      const variable = variablesOf(instance).get(name);
      return variable && copy(valueOf(variable));
    };
    const state = lazyView(namesIn(instance, 'state'), read);
    const derived = namesIn(instance, 'computed');
    for (const name of derived) Object.defineProperty(state, name, { get: () => read(name) });
    return {
      props: lazyView(propNames(instance), (name) => copy(propOf(instance, name))),
      state,
      computed: lazyView(derived, read),
    };
  }

  limits(): string | undefined {
    const { dropped } = this.instance;
    const limits = [
      dropped > 0 && `${dropped} more variables are not followed.`,
      hasSpread(this.instance) && 'The props that are spread into it are unknown.',
    ];
    return limits.filter(Boolean).join(' ') || undefined;
  }

  check([section, ...path]: Path, value?: unknown): void {
    if (section === 'state' || section === 'computed') writableAt(this.instance, path, value);
    else {
      const cause = `Only the state of a Svelte component can be written, and not its ${section ?? 'whole'}.`;
      throw new PageError(
        'UNSUPPORTED',
        cause,
        'Write the state that the value comes from, such as state.count.',
      );
    }
  }

  write(edits: Edit[]): undefined {
    for (const { path, value } of edits) writeVariable(this.instance, { path: path.slice(1), value });
  }

  listeners(): Listener[] {
    return this.elements()
      .flatMap((top) => [top, ...top.querySelectorAll('*')])
      .flatMap((element) => (instanceOf(element) === this.instance ? (listeners.get(element) ?? []) : []));
  }

  definition(): Definition {
    return { file: this.instance.file };
  }

  usage(): Usage | undefined {
    const { site } = this.instance;
    return site && !isKitFile(site.file) ? site : undefined;
  }

  #holds(instance: Instance | undefined): boolean {
    return instance !== undefined && (instance === this.instance || this.#holds(instance.parent));
  }
}

/** Each instance in `tops` and all those under it, parents first. */
export function withDescendants(tops: Instance[], order = (siblings: Instance[]) => siblings): Instance[] {
  const all: Instance[] = [];
  const visit = (instance: Instance): void => {
    all.push(instance);
    order(instance.children.mounted()).forEach(visit);
  };
  tops.forEach(visit);
  return all;
}
