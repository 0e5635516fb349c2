import { angularOrigin } from '../../adapters/angular/origin.ts';
import { reactOrigin } from '../../adapters/react/origin.ts';
import { svelteOrigin } from '../../adapters/svelte/origin.ts';
import { vueOrigin } from '../../adapters/vue/origin.ts';
import { attempt } from '../../core/errors.ts';
import type { Hold, Origin } from './types.ts';

/** These are not members of `Adapter`, because they also run in iframes, which have no client. */
const FINDERS = [reactOrigin, vueOrigin, svelteOrigin, angularOrigin];

/** Asks each framework where an element was written. */
export function frameworkOrigin(element: Element, hold: Hold): Origin | undefined {
  for (const find of FINDERS) {
    const origin = attempt(() => find(element, hold));
    if (origin) return origin;
  }
  return undefined;
}
