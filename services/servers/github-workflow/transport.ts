import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { untilAborted, withDeadline } from '../../base/async/signals.ts';
import { messageOf } from '../../base/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';
import { explainNetworkFailure, fetchOutside } from '../../base/net/outbound.ts';
import { ToolError } from '../../base/tool-error.ts';
import { RateLimits } from './rate-limits.ts';

/** GitHub itself gives up on a request after ten seconds. */
const TIMEOUT_MS = 20_000;
const READ_ATTEMPTS = 3;
const FIRST_BACKOFF_MS = 300;
const NEVER_CONNECTED = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT|CERT/;

interface Exchange {
  url: URL;
  init: RequestInit;
  isWrite: boolean;
  signal: AbortSignal;
}

/** Sends requests as GitHub asks: one at a time, within its limits. Only a read is ever sent again. */
export class Transport {
  readonly #limits = new RateLimits();
  readonly #oneAtATime = pLimit(1);

  /** A `fetch` for Octokit. */
  fetchFor(apiUrl: string, signal: AbortSignal): (address: string, init: RequestInit) => Promise<Response> {
    return (address, init) => {
      // A pagination link may name any host, so the origin is replaced: the token goes only to
      // `apiUrl`.
      const { pathname, search } = new URL(address);
      const url = new URL(new URL(apiUrl).origin + pathname + search);
      const isQuery =
        isGraphql(url) && typeof init.body === 'string' && init.body.startsWith('{"query":"query');
      return this.#send({ url, init, signal, isWrite: init.method !== 'GET' && !isQuery });
    };
  }

  async #send(exchange: Exchange): Promise<Response> {
    const { url, isWrite, signal } = exchange;
    const quota = isGraphql(url) ? 'graphql' : 'rest';
    for (let attempt = 1; ; attempt++) {
      const turn = this.#oneAtATime(async () => {
        signal.throwIfAborted();
        await this.#limits.waitForTurn(quota, isWrite, signal);
        const response = await sendOnce(exchange);
        if (response instanceof ToolError) return response;
        if (await this.#limits.note(quota, response)) return this.#limits.refusal(quota);
        return response.status >= 500 ? serverFailure(exchange, response.status) : response;
      });
      const outcome = await untilAborted(turn, signal);
      if (!(outcome instanceof ToolError)) return outcome;
      if (isWrite || attempt === READ_ATTEMPTS || outcome.code !== 'UNAVAILABLE') throw outcome;
      await sleep(FIRST_BACKOFF_MS * 2 ** (attempt - 1), undefined, { signal });
    }
  }
}

function isGraphql({ pathname }: URL): boolean {
  return /^(\/api)?\/graphql$/.test(pathname);
}

async function sendOnce(exchange: Exchange): Promise<Response | ToolError> {
  const { url, signal } = exchange;
  try {
    return await withDeadline(TIMEOUT_MS, signal, (limited) => fetchWhole({ ...exchange, signal: limited }));
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof ToolError) return error;
    // Fetch reports every network fault as a TypeError, so any other error is the time-out.
    if (!(error instanceof TypeError)) {
      return new ToolError(
        'TIMEOUT',
        `GitHub did not answer: ${messageOf(error)}.`,
        hintAfterSending(exchange),
      );
    }
    const { cause: explained, remedy } = explainNetworkFailure(error);
    if (remedy)
      return new ToolError('UNAVAILABLE', `GitHub cannot be reached at ${url.origin}: ${explained}.`, remedy);
    const cause = (error.cause as { code?: string } | undefined)?.code ?? messageOf(error.cause ?? error);
    const hint = NEVER_CONNECTED.test(cause)
      ? 'Check the network, and GITHUB_API_URL if it is set. Behind a proxy, set HTTPS_PROXY.'
      : hintAfterSending(exchange);
    return new ToolError('UNAVAILABLE', `GitHub cannot be reached at ${url.origin}: ${cause}.`, hint);
  }
}

async function fetchWhole({ url, init, isWrite, signal }: Exchange): Promise<Response> {
  // On a 301, fetch would turn a POST into a GET, and its response would look like a successful
  // write.
  const options = { ...init, redirect: isWrite ? 'manual' : 'follow', signal } as const;
  let response = await fetchOutside(url, options);
  const moved = new URL(response.headers.get('location') ?? url, url);
  // A renamed repository answers a write with 307 without carrying it out, so it is safe to resend.
  if (response.status === 307 && moved.origin === url.origin) response = await fetchOutside(moved, options);
  if (response.status >= 300 && response.status < 400) {
    throw new ToolError(
      'NOT_FOUND',
      `That has moved to ${moved.href}, and was not changed.`,
      'Use its new place.',
    );
  }
  return new Response(await readBody(response), response);
}

/** Reads the body here, because Octokit treats a truncated body as an empty one. */
async function readBody({ body }: Response): Promise<Blob | null> {
  if (!body) return null;
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > MAX_MESSAGE_BYTES)
      throw new ToolError('TOO_LARGE', "GitHub's answer is over 64 MB.", 'Ask for less.');
    chunks.push(chunk);
  }
  return new Blob(chunks);
}

function serverFailure(exchange: Exchange, status: number): ToolError {
  return new ToolError('UNAVAILABLE', `GitHub failed with HTTP ${status}.`, hintAfterSending(exchange));
}

function hintAfterSending({ isWrite }: Exchange): string {
  return isWrite
    ? 'The write may or may not have happened, and was not sent again. Check before repeating it.'
    : 'Try again later.';
}
