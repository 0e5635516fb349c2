import { setMaxListeners } from 'node:events';
import { ToolError } from '../../base/tool-error.ts';

export interface RequestOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Whether the request changes nothing, so that it may be sent twice. */
  repeatable?: boolean;
}

type Outcome = { result: unknown } | { error: ToolError };

interface Waiting {
  end: (outcome: Outcome) => void;
  resend?: (id: number) => void;
}

/** Requests that await their reply. Each ends exactly once: by its reply, a time-out, a cancel or `failAll`. */
export class PendingRequests {
  readonly #waiting = new Map<number, Waiting>();
  #lastId = 0;

  open(
    send: (id: number) => void,
    {
      signal,
      timeoutMs,
      repeatable,
      onTimeout,
    }: RequestOptions & { timeoutMs: number; onTimeout: () => ToolError },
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
      this.#waiting.set(id, { end, resend: repeatable ? send : undefined });
      send(id);
    });
  }

  /** Sends the repeatable requests again. Whichever reply comes first counts. */
  repeat(): void {
    for (const [id, { resend }] of this.#waiting) resend?.(id);
  }

  end(id: unknown, outcome: Outcome): void {
    this.#waiting.get(id as number)?.end(outcome);
  }

  failAll(error: ToolError): void {
    for (const { end } of this.#waiting.values()) end({ error });
  }
}
