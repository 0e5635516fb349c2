import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../base/tool-error.ts';

/** A longer wait could make the client time out, so the call fails and says when to retry. */
const LONGEST_WAIT_MS = 15_000;
/** GitHub asks clients to wait at least a minute when a response gives no retry time. */
const UNNAMED_WAIT_MS = 60_000;
/** GitHub asks for a second between writes once there are many. */
const WRITE_INTERVAL_MS = 1000;
const WRITE_BURST = 20;

/** REST and GraphQL have a quota each. */
export type Quota = 'rest' | 'graphql';

/**
 * Tracks the rate limits that GitHub has reported, so that no request is sent while one applies.
 */
export class RateLimits {
  readonly #blockedUntil: Record<Quota, number> = { rest: 0, graphql: 0 };
  #writesPaidUntil = 0;

  async waitForTurn(quota: Quota, isWrite: boolean, signal: AbortSignal): Promise<void> {
    const blockedMs = this.#blockedUntil[quota] - Date.now();
    if (blockedMs > LONGEST_WAIT_MS) throw this.refusal(quota);
    if (isWrite) this.#writesPaidUntil = Math.max(this.#writesPaidUntil, Date.now()) + WRITE_INTERVAL_MS;
    const pacedMs = isWrite ? this.#writesPaidUntil - WRITE_BURST * WRITE_INTERVAL_MS - Date.now() : 0;
    const waitMs = Math.max(blockedMs, pacedMs);
    if (waitMs > 0) await sleep(waitMs, undefined, { signal });
  }

  /** Records a response's rate limit headers, and returns whether a limit refused the request. */
  async note(quota: Quota, response: Response): Promise<boolean> {
    const { status, headers } = response;
    const isSpent = headers.get('x-ratelimit-remaining') === '0';
    const retryAfter = Number(headers.get('retry-after') ?? NaN);
    const isRefused =
      status === 429 ||
      (status === 403 && (isSpent || retryAfter >= 0 || /rate limit/i.test(await response.clone().text())));

    // The reset is a time on GitHub's clock, which need not agree with this machine's.
    const serverNow = Date.parse(headers.get('date') ?? '') || Date.now();
    const resetMs = Number(headers.get('x-ratelimit-reset') ?? NaN) * 1000 - serverNow;
    if (isRefused && retryAfter >= 0) this.#blockAll(retryAfter * 1000);
    else if (isSpent && !Number.isNaN(resetMs)) this.#blockedUntil[quota] = Date.now() + resetMs;
    else if (isRefused) this.#blockAll(UNNAMED_WAIT_MS);
    return isRefused;
  }

  refusal(quota: Quota): ToolError {
    const seconds = Math.max(1, Math.ceil((this.#blockedUntil[quota] - Date.now()) / 1000));
    return new ToolError(
      'UNAVAILABLE',
      "GitHub's rate limit is reached, so the request was not carried out.",
      `Try again in ${seconds} s.`,
    );
  }

  #blockAll(milliseconds: number): void {
    for (const quota of ['rest', 'graphql'] as const) {
      this.#blockedUntil[quota] = Math.max(this.#blockedUntil[quota], Date.now() + milliseconds);
    }
  }
}
