import { type Fiber, fiberOf } from '../adapters/react/fiber.ts';
import type { App } from '../adapters/vue/instance.ts';

interface Pinia {
  _s: Map<string, unknown>;
}

interface Container extends Element {
  __vue_app__?: App;
}

/** The elements that React or Vue renders into. */
export function containers(): Container[] {
  return [...document.querySelectorAll('*')].filter(
    (element) => '__vue_app__' in element || rootFiberOf(element),
  );
}

export function rootFiberOf(element: Element): Fiber | undefined {
  return fiberOf(element, '__reactContainer$');
}

export function pinias(): Pinia[] {
  return containers().flatMap(
    (element) => (element.__vue_app__?.config.globalProperties.$pinia as Pinia | undefined) ?? [],
  );
}
