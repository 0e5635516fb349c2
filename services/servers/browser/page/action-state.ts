import pLimit from 'p-limit';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Sequence } from '../perform/sequence.ts';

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

  /** Set while the steps of a `perform` call run. */
  sequence?: Sequence;
  /** The latest step of the running call. A step that was stopped may run on, and keeps the queue until it ends. */
  #step?: Promise<unknown>;

  get current(): Call | undefined {
    return this.actor ?? this.#running;
  }

  /** Whether the call is a step of the call at the head of the queue. */
  isStep({ parentId }: Call): boolean {
    return parentId !== undefined && parentId === this.#running?.id;
  }

  enqueue<Value>(call: Call, run: () => Promise<Value>): Promise<Value> {
    if (this.isStep(call)) return (this.#step = run());
    return this.#queue(async () => {
      this.#running = call;
      try {
        return await run();
      } finally {
        if (this.#step) await Promise.allSettled([this.#step]);
        this.#running = this.#step = undefined;
      }
    });
  }
}
