import type { Protocol } from 'devtools-protocol';
import pTimeout from 'p-timeout';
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

/** Returns the CORS headers that let the requesting page read a response, whatever its origin. */
export function corsHeaders(request: Headers): Record<string, string> {
  return {
    'access-control-allow-origin': request.get('origin') ?? '*',
    'access-control-allow-credentials': 'true',
    'access-control-allow-methods': request.get('access-control-request-method') ?? '*',
    'access-control-allow-headers': request.get('access-control-request-headers') ?? '*',
  };
}

const WORKER_WAIT_MS = 1000;

/** Waits only briefly. A stopped worker answers when it restarts, and applies the commands then. */
export function untilWorkerAnswers(commands: Promise<unknown>[]): Promise<unknown> {
  return pTimeout(Promise.allSettled(commands), { milliseconds: WORKER_WAIT_MS, message: false });
}

interface Rule {
  urlPattern: string;
  matcher: { test(url: string): boolean };
  respond: Responder;
}

interface Surroundings {
  /** Called before each document loads, and again at each redirect. */
  mayLoad(frameId: string, url: string): Promise<boolean>;
  /**
   * Whether the page's mocks and network emulation may also apply to workers that it shares with
   * other tabs.
   */
  mayHoldWorkers(): boolean;
  relay?: (answer: Answer) => Promise<string>;
  onAnswered(requestId: string): void;
}

/**
 * Owns a page's CDP Fetch domain. It pauses navigations for a check, and answers the requests that
 * match a rule.
 */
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

  /**
   * Service workers and shared workers load no documents, so their requests are paused only while
   * there are rules.
   */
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
    // The cache and service workers are bypassed, or they would answer before a rule could.
    const isAnswering = patterns.length > 0;
    cdp.post('Network.setCacheDisabled', { cacheDisabled: isAnswering });
    cdp.post('Network.setBypassServiceWorker', { bypass: isAnswering });
    return cdp.send('Fetch.enable', {
      handleAuthRequests: true,
      patterns: [{ resourceType: 'Document' }, ...patterns],
    });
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
        // Overriding the URL here is invisible to the page.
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
