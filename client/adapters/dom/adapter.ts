import type { Adapter, Cause, Component, Observation, Render } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { createCopier, differences } from '../../values/diff.ts';
import { type Bag, functionName, isFunction } from '../../values/kinds.ts';
import { componentFor, isCustom, parentOf, partsOf } from './component.ts';
import { outermostCustom, trackDefinitions } from './definitions.ts';
import { trackListeners } from './listeners.ts';

/**
 * The fallback adapter. Without a framework, every element is a component. With one, only custom
 * elements are.
 */
export function createDomAdapter(frameworks: Adapter[]): Adapter {
  const standsAlone = (): boolean => frameworks.every((adapter) => !adapter.detect());
  return {
    install() {
      trackListeners();
      trackDefinitions();
    },
    detect: () => undefined,

    roots() {
      const body = document.querySelector('body');
      if (!body) return [];
      return (standsAlone() ? [body] : outermostCustom(body)).map(componentFor);
    },

    find(passes, root) {
      const passesAsClass = (element: Element): boolean => {
        const definition: unknown = customElements.get(element.localName);
        return isFunction(definition) && passes(functionName(definition));
      };
      const all = root.elements().flatMap((top) => elementsUnder(top));
      return all
        .filter((element) => passes(element.localName) || passesAsClass(element))
        .map((element) => () => componentFor(element));
    },

    ownerOf(element): Component {
      let owner: Element | undefined = element;
      while (owner && !isCustom(owner)) owner = parentOf(owner);
      return componentFor(owner ?? element);
    },

    observe: observeCustomElements,
  };
}

function elementsUnder(top: Element, found: Element[] = []): Element[] {
  found.push(top);
  for (const part of partsOf(top)) elementsUnder(part, found);
  return found;
}

/** A custom element has rendered when its attributes or the DOM inside it have changed. */
function observeCustomElements(report: (render: Render) => void): Observation {
  const snapshotOf = (element: Element): Record<string, Bag> => {
    const { props, state } = componentFor(element).read();
    return createCopier()({ props, state }) as Record<string, Bag>;
  };
  const onChanged = (element: Element, last: Record<string, Bag>): Record<string, Bag> => {
    const now = snapshotOf(element);
    const causes = (['props', 'state'] as const).flatMap((section): Cause[] =>
      Object.entries(now[section] ?? {})
        .map(([key, after]) => ({ section, key, before: last[section]?.[key], after }))
        .filter(({ before, after }) => differences(before, after).length > 0),
    );
    report({ component: componentFor(element), phase: 'update', causes, otherwise: 'a private field' });
    return now;
  };

  const tops = outermostCustom(document.documentElement);
  const observers = tops
    .flatMap((top) => elementsUnder(top).filter(isCustom))
    .map((element) => {
      let last = snapshotOf(element);
      const observer = new MutationObserver(() => (last = attempt(() => onChanged(element, last)) ?? last));
      observer.observe(element, { attributes: true });
      observer.observe(element.shadowRoot ?? element, {
        attributes: true,
        characterData: true,
        childList: true,
        subtree: true,
      });
      return observer;
    });
  return { stop: () => observers.forEach((observer) => observer.disconnect()) };
}
