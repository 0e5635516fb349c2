import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import { wildcardMatcher } from '../../../base/text/wildcard.ts';
import type { Cdp } from '../cdp.ts';

export interface Answer {
  status: number;
  headers?: Record<string, string>;
  body: string;
}

export type Responder = (
  request: Protocol.Network.Request,
) => Answer | undefined | Promise<Answer | undefined>;

/** What lets the page that sent these headers read the answer, whatever its origin. */
export function corsHeaders(request: Headers): Record<string, string> {
  return {
    'access-control-allow-origin': request.get('origin') ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': request.get('access-control-request-method') ?? '*',
    'access-control-allow-headers': request.get('access-control-request-headers') ?? '*',
  };
}

const WORKER_WAIT_MS = 1000;

/** A worker that is stopped answers only when it starts again, and has the commands by then. */
export function untilWorkerAnswers(commands: Promise<unknown>[]): Promise<unknown> {
  return Promise.race([Promise.allSettled(commands), sleep(WORKER_WAIT_MS, undefined, { ref: false })]);
}

interface Rule {
  urlPattern: string;
  matcher: { test(url: string): boolean };
  respond: Responder;
}

interface Surroundings {
  /** Asked before each document loads, at each redirect too. */
  mayLoad(frameId: string, url: string): Promise<boolean>;
  /** Whether the page's conditions may also hold for the workers that it shares with other tabs. */
  mayHoldWorkers(): boolean;
  relay?: (answer: Answer) => Promise<string>;
  onAnswered(requestId: string): void;
}

/** The one user of a page's Fetch domain: it holds navigations for a check, and answers chosen requests. */
export class Interception {
  readonly #sessions = new Set<Cdp>();
  readonly #workers = new Set<Cdp>();
  readonly #rules = new Set<Rule>();
  readonly #surroundings: Surroundings;

  constructor(surroundings: Surroundings) {
    this.#surroundings = surroundings;
  }

  get mayHoldWorkers(): boolean {
    return this.#surroundings.mayHoldWorkers();
  }

  follow(cdp: Cdp): Promise<unknown> {
    this.#listen(cdp, this.#sessions);
    return this.#enable(cdp);
  }

  /** A service worker or a shared worker loads no documents, so it is held only while there are rules. */
  followWorker(cdp: Cdp): void {
    this.#listen(cdp, this.#workers);
    if (this.#rules.size > 0) void this.#enableInWorker(cdp);
  }

  #listen(cdp: Cdp, sessions: Set<Cdp>): void {
    sessions.add(cdp);
    cdp.once('closed', () => sessions.delete(cdp));
    cdp.on('Fetch.requestPaused', (paused) => {
      this.#decide(cdp, paused).catch(() =>
        cdp.post('Fetch.failRequest', { requestId: paused.requestId, errorReason: 'Failed' }),
      );
    });
  }

  /** In a pattern, `*` is any text, `?` any character, and a backslash escapes. The newest rule is asked first. */
  async answer(urlPattern: string, respond: Responder): Promise<() => Promise<void>> {
    const rule = { urlPattern, matcher: wildcardMatcher(urlPattern), respond };
    const update = async (): Promise<void> => {
      await Promise.allSettled([
        ...[...this.#sessions].map((cdp) => this.#enable(cdp)),
        ...[...this.#workers].map((cdp) => this.#enableInWorker(cdp)),
      ]);
    };
    this.#rules.add(rule);
    await update();
    return () => {
      this.#rules.delete(rule);
      return update();
    };
  }

  #enable(cdp: Cdp): Promise<unknown> {
    const patterns = [...this.#rules].map(({ urlPattern }) => ({ urlPattern }));
    // Neither a cache nor a service worker may answer first.
    const isAnswering = patterns.length > 0;
    cdp.post('Network.setCacheDisabled', { cacheDisabled: isAnswering });
    cdp.post('Network.setBypassServiceWorker', { bypass: isAnswering });
    return cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document' }, ...patterns] });
  }

  #enableInWorker(cdp: Cdp): Promise<unknown> {
    const patterns = [...this.#rules].map(({ urlPattern }) => ({ urlPattern }));
    return untilWorkerAnswers([
      patterns.length > 0 && this.mayHoldWorkers
        ? cdp.send('Fetch.enable', { patterns })
        : cdp.send('Fetch.disable'),
    ]);
  }

  async #decide(cdp: Cdp, paused: Protocol.Fetch.RequestPausedEvent): Promise<void> {
    const { requestId, request, frameId, resourceType, networkId = '' } = paused;
    if (resourceType === 'Document' && !(await this.#surroundings.mayLoad(frameId, request.url))) {
      // An aborted navigation leaves the page where it was; any other reason shows an error page.
      cdp.post('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      return;
    }
    for (const { matcher, respond } of [...this.#rules].reverse()) {
      const answer = matcher.test(request.url) ? await respond(request) : undefined;
      if (!answer) continue;
      this.#surroundings.onAnswered(networkId);
      const url = await this.#surroundings.relay?.(answer);
      if (url) {
        // The page never sees the other address.
        await cdp.send('Fetch.continueRequest', { requestId, url });
        return;
      }
      await cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode: answer.status,
        responseHeaders: Object.entries(answer.headers ?? {}).map(([name, value]) => ({ name, value })),
        body: Buffer.from(answer.body).toString('base64'),
      });
      return;
    }
    cdp.post('Fetch.continueRequest', { requestId });
  }
}
