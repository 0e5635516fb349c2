import { setMaxListeners } from 'node:events';
import { ToolError } from '../pipeline/tool-error.ts';

export interface RequestOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
}

type Outcome = { result: unknown } | { error: ToolError };

/** Requests that await their reply. Each ends exactly once: by its reply, a time-out, a cancel or `failAll`. */
export class PendingRequests {
  readonly #waiting = new Map<number, (outcome: Outcome) => void>();
  #lastId = 0;

  open(
    send: (id: number) => void,
    { signal, timeoutMs, onTimeout }: { signal?: AbortSignal; timeoutMs: number; onTimeout: () => ToolError },
  ): Promise<unknown> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++this.#lastId;
      const onAbort = (): void => end({ error: ToolError.from(signal?.reason) });
      const timer = setTimeout(() => end({ error: onTimeout() }), timeoutMs);
      const end = (outcome: Outcome): void => {
        clearTimeout(timer);
        signal?.removeEventListener('abort', onAbort);
        this.#waiting.delete(id);
        if ('error' in outcome) reject(outcome.error);
        else resolve(outcome.result);
      };
      // One call may have many requests under way.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener('abort', onAbort);
      this.#waiting.set(id, end);
      send(id);
    });
  }

  end(id: unknown, outcome: Outcome): void {
    this.#waiting.get(id as number)?.(outcome);
  }

  failAll(error: ToolError): void {
    for (const end of this.#waiting.values()) end({ error });
  }
}
