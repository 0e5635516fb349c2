import { isCustom } from './component.ts';

const names = new Set<string>();

/**
 * Records the names of custom elements as they are defined. CustomElementRegistry cannot list them,
 * and without the names each search would have to check every element.
 */
export function trackDefinitions(): void {
  for (const element of document.querySelectorAll('*')) if (isCustom(element)) names.add(element.localName);
  const { prototype } = CustomElementRegistry;
  prototype.define = new Proxy(Reflect.get(prototype, 'define'), {
    apply(define, registry, given: [string]): void {
      Reflect.apply(define, registry, given);
      names.add(given[0]);
    },
  });
}

export function outermostCustom(top: Element): Element[] {
  // Vite's own overlay is not a part of the app.
  const selector = [...names]
    .filter((name) => name !== 'vite-error-overlay')
    .map((name) => CSS.escape(name))
    .join();
  if (!selector) return [];
  return [...top.querySelectorAll(selector)].filter(({ parentElement }) => !parentElement?.closest(selector));
}
