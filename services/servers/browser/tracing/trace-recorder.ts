import type { Page } from '../page/page.ts';
import { type CaughtError, CaughtErrors } from './caught-errors.ts';
import { type Coverage, startCoverage, stopCoverage, takeCoverage } from './coverage.ts';
import type { DebugSession } from './debug-session.ts';
import { ResponseCookies } from './response-cookies.ts';
import { PageWarnings, type Warning } from './warnings.ts';
import { type PlacedWrite, Writes } from './writes.ts';

export interface Recording extends Coverage {
  writes: PlacedWrite[];
  caught: CaughtError[];
  warnings: Warning[];
  notes: string[];
}

/** Records what ran, what was written and what was caught in one renderer process. */
export class TraceRecorder {
  readonly #page: Page;
  readonly #session: DebugSession;
  readonly #writes: Writes;
  readonly #errors: CaughtErrors;
  readonly #warnings: PageWarnings;
  readonly #cookies: ResponseCookies;

  constructor(page: Page, session: DebugSession) {
    this.#page = page;
    this.#session = session;
    this.#writes = new Writes(session, page.url);
    this.#errors = new CaughtErrors(session);
    this.#warnings = new PageWarnings(session);
    this.#cookies = new ResponseCookies(session.cdp);
  }

  async start(): Promise<void> {
    await Promise.all(this.#session.frames.map((frame) => this.#writes.follow(frame)));
    await Promise.all([this.#errors.start(), startCoverage(this.#session)]);
  }

  stop(): void {
    this.#cookies.stop();
    stopCoverage(this.#session);
  }

  async report(reportedErrors: string[]): Promise<Recording> {
    const [coverage] = await Promise.all([
      takeCoverage(this.#session),
      ...this.#session.frames.map((frame) => this.#writes.collect(frame)),
    ]);
    const [writes, caught] = await Promise.all([this.#writes.report(), this.#errors.report(reportedErrors)]);
    const notes = [
      this.#writes.dropped > 0 && 'The page wrote too often for every write to be recorded.',
      this.#errors.isIncomplete && 'The page threw too often for every error to be recorded.',
    ];
    return {
      ...coverage,
      writes: [...writes, ...this.#cookies.report(this.#page.network)],
      caught,
      warnings: await this.#warnings.report(),
      notes: notes.filter((note) => note !== false),
    };
  }
}
