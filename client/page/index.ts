import type { Client } from '../core/client.ts';
import { PageError } from '../core/errors.ts';
import { labelOf } from './aria.ts';

import { hooks } from './hooks.ts';
import { search } from './targets.ts';
import type { Target } from './types.ts';
import { followSources } from './work/sources.ts';

export { setNativeValue } from './fields.ts';
export { reach } from './reach.ts';
export { withEffects } from './watch.ts';
export { isBackground } from './work/work.ts';

const INSTALLED = Symbol.for('sightline.page');

/** Runs in every frame, before the page's own scripts. */
export function installPage(): void {
  if (INSTALLED in globalThis) return;
  Object.defineProperty(globalThis, INSTALLED, { value: true });
  followSources();
}

/** Lets targets and effects speak of the page's components and stores. */
export function joinClient(client: Client): void {
  hooks.componentIdOf = (element) => client.components.ownerOf(element)?.id;
  hooks.elementsOf = (id) => client.components.get(id).elements();
  hooks.watchChanges = () => client.watchChanges();
  hooks.onError = (listener) =>
    client.onConsole(({ type, message, component }) => {
      if (type === 'error') listener(message, component);
    });
}

export function resolveTarget(target: Target): Element {
  const { elements } = search(target);
  const element = elements[target.nth ?? 0];
  if (!element) {
    throw new PageError('NOT_FOUND', `Nothing matches ${JSON.stringify(target)}.`, 'Check the target.');
  }
  if (elements.length === 1 || target.nth !== undefined) return element;
  const matches = elements.slice(0, 10).map(labelOf).join(', ');
  throw new PageError('AMBIGUOUS', `${elements.length} elements match: ${matches}.`, 'Narrow the target.');
}
