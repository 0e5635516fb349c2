import type { ClockState, RanAhead } from '../../../../client/clock/types.ts';
import { messageOf } from '../../../base/errors.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Cdp } from '../cdp.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import { pageScript } from '../page/page-scripts.ts';
import type { Page } from '../page/page.ts';

const CLOCK = 'globalThis.__sightlineDriver?.timerLink.clock';
const REAL_TIME: ClockState = { offsetMs: 0 };
/** A document stops firing timers one by one after about this long. */
const RUN_AHEAD_MS = 10_000;

/** The time and the time zone of one tab. Each of its documents gets them before its own scripts run. */
export class PageClock {
  readonly #page: Page;
  /** The tab's session and those of its cross-site iframes, each with the script that starts its documents. */
  readonly #scripts = new Map<Cdp, Promise<string | undefined> | undefined>();
  #state?: ClockState;
  #wasSet = false;
  timeZone?: string;

  constructor(page: Page) {
    this.#page = page;
  }

  /** Whether the page has another time than the real one, or a clock that can be given one. */
  get isSet(): boolean {
    return this.#state !== undefined;
  }

  get isPaused(): boolean {
    return this.#state?.pausedAt !== undefined;
  }

  get now(): number {
    const { pausedAt, offsetMs } = this.#state ?? REAL_TIME;
    return pausedAt ?? Date.now() + offsetMs;
  }

  /** The client must have been sent to the session before this. */
  async follow(cdp: Cdp): Promise<void> {
    this.#scripts.set(cdp, undefined);
    cdp.once('closed', () => this.#scripts.delete(cdp));
    cdp.on('Page.frameNavigated', ({ type }) => {
      // A document from the back-forward cache runs no script, and may have missed a change.
      if (type === 'BackForwardCacheRestore' && this.#wasSet) void this.#register(cdp, true);
    });
    if (this.timeZone) cdp.post('Emulation.setTimezoneOverride', { timezoneId: this.timeZone });
    if (this.#state) await this.#register(cdp, true);
  }

  async set(now: number, isPaused: boolean): Promise<void> {
    await this.#change(isPaused ? { offsetMs: 0, pausedAt: now } : { offsetMs: now - Date.now() }, true);
  }

  /** With no zone, the page goes back to the system's. */
  async setTimeZone(timeZone: string | undefined): Promise<void> {
    const { cdp: main, health } = this.#page;
    const override = { timezoneId: timeZone ?? '' };
    await health.bound(main.send('Emulation.setTimezoneOverride', override)).catch((error: unknown) => {
      if (!/already in effect/.test(messageOf(error))) throw error;
      const problem = 'Another tab shares a process with this one, and its time zone holds for both.';
      throw new ToolError(
        'CONFLICT',
        problem,
        'Reset the clock of that tab, such as the opener, or close it.',
      );
    });
    this.timeZone = timeZone;
    for (const cdp of this.#scripts.keys())
      if (cdp !== main) cdp.post('Emulation.setTimezoneOverride', override);
  }

  async runAhead(ms: number): Promise<RanAhead> {
    if (!this.#state) await this.#change(REAL_TIME, true);
    const { pausedAt, offsetMs } = this.#state ?? REAL_TIME;
    const after =
      pausedAt === undefined ? { offsetMs: offsetMs + ms } : { offsetMs, pausedAt: pausedAt + ms };
    // A timer may lead to a new document, which must start at the later time.
    await this.#change(after, false);
    const expression = `${CLOCK}?.runAhead(${ms}, ${JSON.stringify(after)})`;
    const runs = await Promise.all(
      this.#page.frames.list().map((frame) => ask<RanAhead>(frame, expression, RUN_AHEAD_MS)),
    );
    return runs.reduce<RanAhead>((all, run) => ({ ...run, ...all, fired: all.fired + (run?.fired ?? 0) }), {
      fired: 0,
    });
  }

  async nextTimerMs(): Promise<number | undefined> {
    const frames = this.#state ? this.#page.frames.list() : [];
    const all = await Promise.all(frames.map((frame) => ask<number>(frame, `${CLOCK}?.nextTimerMs`)));
    const known = all.filter((ms) => ms !== undefined);
    return known.length > 0 ? Math.min(...known) : undefined;
  }

  async reset(): Promise<void> {
    const { timeZone } = this;
    // Both are sent at once, so that a page which a dialog holds gets both when it is let go.
    await Promise.all([
      this.#state && this.#change(undefined, true),
      timeZone && this.setTimeZone(undefined),
    ]);
  }

  async #change(state: ClockState | undefined, appliesNow: boolean): Promise<void> {
    this.#state = state;
    this.#wasSet = true;
    await this.#page.health.bound(
      Promise.all([...this.#scripts.keys()].map((cdp) => this.#register(cdp, appliesNow))),
    );
  }

  /** Replaces the script that starts a session's documents. After a reset, it runs once and is removed. */
  async #register(cdp: Cdp, runImmediately: boolean): Promise<void> {
    const state = this.#state;
    const setting = `${CLOCK}?.set(${JSON.stringify(state ?? REAL_TIME)});`;
    const source = `${state ? pageScript('clock') : ''};${setting}\n//# sourceURL=sightline:client`;
    const earlier = this.#scripts.get(cdp);
    // The command fails only if its iframe has gone meanwhile.
    const added = cdp.send('Page.addScriptToEvaluateOnNewDocument', { source, runImmediately }).then(
      ({ identifier }) => identifier,
      () => undefined,
    );
    this.#scripts.set(cdp, state && added);
    const [old, own] = await Promise.all([earlier, added]);
    for (const identifier of [old, !state && own]) {
      if (identifier) cdp.post('Page.removeScriptToEvaluateOnNewDocument', { identifier });
    }
  }
}

async function ask<Value>(frame: Frame, expression: string, extraMs = 0): Promise<Value | undefined> {
  const request = { expression, awaitPromise: true, returnByValue: true };
  return (await frame.evaluate(request, extraMs).catch(unlessGone))?.value as Value | undefined;
}
