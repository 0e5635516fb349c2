import type { Detail } from '../page/types.ts';
import type { Adapter, Component, Match } from './adapter.ts';
import { attempt, PageError } from './errors.ts';
import { componentWithId } from './ids.ts';

/** The components of every framework on the page. */
export class Components {
  readonly #adapters: Adapter[];

  constructor(adapters: Adapter[]) {
    this.#adapters = adapters;
  }

  roots(): Component[] {
    return this.#adapters.flatMap((adapter) => adapter.roots());
  }

  get(id: string): Component {
    const component = componentWithId(id);
    if (component?.isMounted()) return component;
    throw new PageError(
      'NOT_FOUND',
      component ? `${component.name} (${id}) is no longer mounted.` : `No component has the id "${id}".`,
      'query_component and get_component_tree give the current ids.',
    );
  }

  find(passes: (name: string) => boolean, root?: Component): Match[] {
    const lists = this.#adapters.flatMap((adapter) => {
      const roots = adapter.roots();
      const under = root ? (roots[0]?.framework === root.framework ? [root] : []) : roots;
      return under.map((top) => adapter.find(passes, top));
    });
    // Many times faster than flat() on long lists.
    return ([] as Match[]).concat(...lists);
  }

  named(name: string): Component[] {
    return this.find((candidate) => candidate === name).map((match) => match());
  }

  /** The nearest component that a tree would show. */
  ownerOf(element: Element, detail: Detail = 'full'): Component | undefined {
    for (const adapter of this.#adapters) {
      const owner = attempt(() => adapter.ownerOf(element));
      if (owner) return shownAtOrAbove(owner, detail) ?? owner;
    }
    return undefined;
  }
}

/** Whether trees leave a component out. A brief tree also does without what adds nothing to the app's own. */
export function isFolded(component: Component, detail: Detail): boolean {
  if (component.isWrapper()) return true;
  if (detail === 'full' || !component.isLibrary?.()) return false;
  return !component.isMounted() || component.isDressed?.() === true || isIcon(component);
}

function isIcon(component: Component): boolean {
  const [element, other] = component.elements();
  if (!element || other) return false;
  const drawing = element.localName === 'i' ? element.firstElementChild : element;
  // A chart is drawn in the same way, but has labels.
  return drawing?.localName === 'svg' && !drawing.querySelector('text');
}

export function shownAtOrAbove(
  component: Component | undefined,
  detail: Detail = 'full',
): Component | undefined {
  let shown = component;
  while (shown && isFolded(shown, detail)) shown = shown.parent();
  return shown;
}

/** Nearest first. */
export function ancestorsOf(component: Component): Component[] {
  const ancestors: Component[] = [];
  for (let above = component.parent(); above; above = above.parent()) ancestors.push(above);
  return ancestors;
}
