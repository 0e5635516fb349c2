import type { Client } from '../core/client.ts';
import { PageError } from '../core/errors.ts';
import { componentWithId } from '../core/ids.ts';
import { rootsIn } from '../page/tree.ts';
import { withEffects } from '../page/watch.ts';
import type { Bag } from '../values/kinds.ts';
import { firstElementOf } from './component.ts';
import { perform } from './gestures.ts';

interface SimulatedEvent {
  targetId: string;
  type: string;
  options?: Bag;
  delay?: number;
}

// Taken before the page's timers are followed: a delay is not work that an action started.
const wait = globalThis.setTimeout.bind(globalThis);

/** Input for the developer's own browser, where the host has no mouse or keyboard. */
export function interactionMethods({ components }: Client) {
  function targetOf(id: string): Element {
    const selector = `[id="${CSS.escape(id)}"]`;
    const element =
      document.getElementById(id) ??
      rootsIn(document)
        .map((root) => root.querySelector(selector))
        .find(Boolean);
    if (element) return element;
    if (componentWithId(id)) return firstElementOf(components.get(id));
    throw new PageError(
      'NOT_FOUND',
      `No element or component has the id "${id}".`,
      'query_component gives ids.',
    );
  }

  return {
    async simulate_event({ events }: { events: SimulatedEvent[] }) {
      const effects = await withEffects(async () => {
        for (const [index, { targetId, type, options = {}, delay = 0 }] of events.entries()) {
          // The app renders between events, as it would between a person's.
          if (delay > 0 || index > 0) await new Promise((resolve) => wait(resolve, delay));
          try {
            await perform(targetOf(targetId), type, options);
          } catch (error) {
            if (index === 0 || !(error instanceof PageError)) throw error;
            throw new PageError(
              error.code,
              `${error.message} Events before this one (${index}) were dispatched.`,
              error.hint,
            );
          }
        }
      });
      return { success: true, ...effects };
    },
  };
}
