import { ToolError } from '../../base/tool-error.ts';
import type { StartedCall } from '../journal/entry.ts';
import { PendingReply } from './replies.ts';

/**
 * One run of a call. Once it has needed approval it can outlive the request that started it, so several
 * requests may wait on it in turn or at once: the first, its retries, and `wait_for_approval`.
 */
export class Execution {
  readonly #abort = new AbortController();
  readonly #onHeld = new Set<() => void>();
  readonly record: StartedCall;
  readonly result: Promise<unknown>;
  #approvalId?: string;
  #waiters = 0;
  /** Whether a caller has been given the result, or has turned it down by cancelling. */
  delivered = false;

  constructor(record: StartedCall, run: (execution: Execution) => Promise<unknown>) {
    this.record = record;
    this.result = run(this);
    // If nobody is waiting, a failure must not count as unhandled. It stays in `result` for the next caller.
    this.result.catch(() => undefined);
  }

  get signal(): AbortSignal {
    return this.#abort.signal;
  }

  markHeld(approvalId: string): void {
    this.#approvalId = approvalId;
    for (const listener of this.#onHeld) listener();
    this.#onHeld.clear();
  }

  cancel(cause: string): void {
    this.delivered = true;
    this.#abort.abort(
      new ToolError(
        'CANCELLED',
        `The call was cancelled: ${cause}.`,
        'Check the state before calling again.',
      ),
    );
  }

  /**
   * Resolves to the result. If the call has needed approval and `holdMs` pass first, it resolves to
   * a PendingReply.
   */
  wait(holdMs: number, signal?: AbortSignal): Promise<unknown> {
    const deadline = performance.now() + holdMs;
    this.#waiters++;

    return new Promise((resolve, reject) => {
      let timer: NodeJS.Timeout | undefined;
      let waiting = true;
      const leave = (): boolean => {
        if (!waiting) return false;
        waiting = false;
        this.#waiters--;
        clearTimeout(timer);
        this.#onHeld.delete(startTimer);
        signal?.removeEventListener('abort', onAbort);
        return true;
      };
      const startTimer = (): void => {
        if (holdMs === Infinity) return;
        const answerPending = (): void => {
          if (leave() && this.#approvalId) resolve(new PendingReply(this.#approvalId));
        };
        timer = setTimeout(answerPending, Math.max(0, deadline - performance.now()));
      };
      const onAbort = (): void => {
        if (leave() && this.#waiters === 0) this.cancel('its caller gave up');
        reject(
          new ToolError('CANCELLED', 'The call was cancelled.', 'Check the state before calling again.'),
        );
      };
      const deliver = (): void => {
        if (!leave()) return;
        this.delivered = true;
        resolve(this.result);
      };

      this.result.then(deliver, deliver);
      if (this.#approvalId) startTimer();
      else this.#onHeld.add(startTimer);
      if (signal?.aborted) onAbort();
      else signal?.addEventListener('abort', onAbort);
    });
  }
}
