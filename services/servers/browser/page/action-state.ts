import pLimit from 'p-limit';
import type { Call } from '../../../core/pipeline/call.ts';

/** Which call is acting on a page. */
export class ActionState {
  /** Actions run one at a time, or each would report the other's effects. */
  readonly #queue = pLimit(1);
  /** The call at the head of the queue. */
  #running?: Call;
  /** The call whose effects are being recorded. A navigation that starts meanwhile needs that call's permission. */
  actor?: Call;
  /** Whether a dialog interrupted the last action, so that the page is still watching for its effects. */
  isHeldByDialog = false;
  /** When an action last ended, or the page last answered a Neural Link call. */
  touchedAt = 0;

  get current(): Call | undefined {
    return this.actor ?? this.#running;
  }

  enqueue<Value>(call: Call, run: () => Promise<Value>): Promise<Value> {
    return this.#queue(async () => {
      this.#running = call;
      try {
        return await run();
      } finally {
        this.#running = undefined;
      }
    });
  }
}
