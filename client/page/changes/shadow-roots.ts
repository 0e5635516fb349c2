import { hooks } from '../hooks.ts';
import { wrap } from '../work/wrap.ts';

/** A person sees what is in a closed shadow root as well, so reports look into those that are known. */
export const shadowRootOf = (element: Element): ShadowRoot | undefined =>
  element.shadowRoot ?? hooks.closedRoots?.get(element);

export function followClosedRoots(): void {
  const roots = (hooks.closedRoots = new WeakMap());
  wrap(Element.prototype, 'attachShadow', (proceed, args, host) => {
    const root = proceed(args) as ShadowRoot;
    if (root.mode === 'closed') roots.set(host, root);
    return root;
  });
}
