import type { Components } from '../core/components.ts';
import { PageError } from '../core/errors.ts';
import { componentWithId } from '../core/ids.ts';
import { pause } from '../core/scheduling.ts';
import { rootsIn } from '../page/tree.ts';
import type { Detail } from '../page/types.ts';
import { withEffects } from '../page/watch.ts';
import type { Bag } from '../values/kinds.ts';
import { firstElementOf } from './component.ts';
import { perform } from './gestures.ts';

export interface SimulatedEvent {
  targetId: string;
  type: string;
  options?: Bag;
  delay?: number;
}

export async function simulate(
  components: Components,
  events: SimulatedEvent[],
  stopped: AbortSignal,
  detail: Detail,
) {
  const effects = await withEffects(async () => {
    for (const [index, { targetId, type, options = {}, delay = 0 }] of events.entries()) {
      // The app renders between events, as it would between a person's.
      if (delay > 0 || index > 0) await pause(delay);
      stopped.throwIfAborted();
      try {
        await perform(targetOf(components, targetId), type, options);
      } catch (error) {
        if (index === 0 || !(error instanceof PageError)) throw error;
        throw new PageError(error.code, `${error.message} The events before it were dispatched.`, error.hint);
      }
    }
  }, detail);
  return { success: true, ...effects };
}

function targetOf(components: Components, id: string): Element {
  const inShadow = (): Element | null | undefined =>
    rootsIn(document)
      .map((root) => root.querySelector(`[id="${CSS.escape(id)}"]`))
      .find(Boolean);
  const element =
    document.getElementById(id) ?? (componentWithId(id) ? firstElementOf(components.get(id)) : inShadow());
  if (element) return element;
  throw new PageError(
    'NOT_FOUND',
    `No element or component has the id "${id}".`,
    'query_component gives ids.',
  );
}
