import type { PendingTimer, TimerClock, TimerLink } from '../page/work/pending-timers.ts';
import type { ClockState, RanAhead } from './types.ts';

/** While the clock runs ahead, it waits this long in all for the requests that timers start. */
const WORK_WAIT_MS = 5000;
/** Past either limit the clock jumps to its goal, as after a computer's sleep. */
const MAX_FIRINGS = 20_000;
const MAX_RUN_MS = 8000;

const realTick = performance.now.bind(performance);
const realDate = Date.now;

interface Scheduled extends PendingTimer {
  id: number;
  /** By `tick`. */
  dueAt: number;
  realId?: number;
}

/** The time of one document, and the timers that go by it. */
export class Clock implements TimerClock {
  readonly #link: TimerLink;
  readonly #timers = new Map<number, Scheduled>();
  #stopped?: { tick: number; date: number };
  #tickOffset = 0;
  #dateOffset = 0;
  #isRunningAhead = false;
  /** Whether the date has ever been put back in this document. */
  hasGoneBack = false;

  constructor(link: TimerLink) {
    this.#link = link;
    for (const [id, timer] of link.pending) this.adopt(id, timer);
  }

  get mode(): TimerClock['mode'] {
    return this.#isRunningAhead ? 'running ahead' : this.#stopped ? 'paused' : 'running';
  }

  /** The page's `performance.now()`. It never goes back, and setting the date does not move it. */
  get tick(): number {
    return this.#stopped?.tick ?? realTick() + this.#tickOffset;
  }

  /** The page's `Date.now()`. */
  get date(): number {
    return Math.round(this.#stopped?.date ?? realDate() + this.#dateOffset);
  }

  /** How far the page's `performance.now()` is ahead of the real one. */
  get lead(): number {
    return this.#stopped ? this.#stopped.tick - realTick() : this.#tickOffset;
  }

  get nextTimerMs(): number | undefined {
    const next = this.#next();
    return next && Math.max(0, Math.ceil(next.dueAt - this.tick));
  }

  toPageTime(realTime: number): number {
    return this.#stopped?.tick ?? realTime + this.#tickOffset;
  }

  set({ pausedAt, offsetMs }: ClockState): void {
    const { tick, date } = this;
    if (this.#stopped) this.#tickOffset = tick - realTick();
    this.#stopped = pausedAt === undefined ? undefined : { tick, date: pausedAt };
    this.#dateOffset = offsetMs;
    this.hasGoneBack ||= this.date < date;
    for (const timer of this.#timers.values()) this.#arm(timer);
  }

  adopt(id: number, timer: PendingTimer): void {
    this.#link.clearRealTimeout(id);
    const age = realTick() - timer.setAt;
    const left = timer.delayMs - (timer.repeats ? age % timer.delayMs : age);
    // A timer that is set on a paused clock must fall due after exactly its delay.
    const scheduled = { ...timer, id, dueAt: this.tick + (this.#stopped ? timer.delayMs : left) };
    this.#timers.set(id, scheduled);
    this.#arm(scheduled);
  }

  cancel(id: number): void {
    this.#link.clearRealTimeout(this.#timers.get(id)?.realId);
    this.#timers.delete(id);
  }

  /** Fires the timers of the next `ms` in order, each at its own time, and then takes on the state `after`. */
  async runAhead(ms: number, after: ClockState): Promise<RanAhead> {
    const from = { tick: this.tick, date: this.date };
    const goal = from.tick + ms;
    const moveTo = (tick: number): void => {
      this.#stopped = { tick, date: from.date + tick - from.tick };
    };
    const startedAt = realTick();
    const ran: RanAhead = { fired: 0 };
    this.set({ pausedAt: from.date, offsetMs: 0 });
    moveTo(from.tick);
    this.#isRunningAhead = true;
    // The margin absorbs the rounding of sums of fractions.
    for (let timer = this.#next(); timer && timer.dueAt <= goal + 0.001; timer = this.#next()) {
      const spent = realTick() - startedAt;
      if (ran.fired >= MAX_FIRINGS || spent > MAX_RUN_MS)
        ran.jumpedAfterMs ??= Math.round(this.tick - from.tick);
      moveTo(ran.jumpedAfterMs === undefined ? Math.max(timer.dueAt, this.tick) : goal);
      if (spent > WORK_WAIT_MS) ran.hurriedAfterMs ??= Math.round(this.tick - from.tick);
      this.#fire(timer);
      ran.fired++;
      await this.#link.awaitWork(WORK_WAIT_MS - spent);
    }
    moveTo(goal);
    this.#isRunningAhead = false;
    this.set(after);
    return ran;
  }

  #next(): Scheduled | undefined {
    let next: Scheduled | undefined;
    for (const timer of this.#timers.values()) if (!next || timer.dueAt < next.dueAt) next = timer;
    return next;
  }

  #arm(timer: Scheduled): void {
    this.#link.clearRealTimeout(timer.realId);
    if (this.#stopped) return;
    timer.realId = this.#link.setRealTimeout(() => this.#fire(timer), Math.ceil(timer.dueAt - this.tick));
  }

  #fire(timer: Scheduled): void {
    if (timer.repeats) {
      // As in the browser, an interval that is late does not make up for the ticks that it missed.
      const missed = Math.max(0, Math.floor((this.tick - timer.dueAt) / timer.delayMs));
      timer.dueAt += (missed + 1) * timer.delayMs;
      this.#arm(timer);
    } else this.#timers.delete(timer.id);
    try {
      timer.fire();
    } catch (error) {
      reportError(error);
    }
  }
}
