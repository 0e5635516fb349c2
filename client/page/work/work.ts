// Separates the work that an action started from the page's background work.
//
// Browsers carry no context across asynchronous calls, so each source of them (see `sources.ts`)
// marks its task as it begins, and the mark lasts through that task's microtasks. Work scheduled
// before the action, or by such work, is background. Everything else counts as the action's.
import type { RequestEffect } from '../types.ts';

/** The longest timer that is waited for, and how long work that repeats itself is followed. */
export const PATIENCE_MS = 2100;

/** Longer timers usually clear caches or end sessions, so they are not reported as pending. */
const HORIZON_MS = 30_000;
/** A user notices content that stays on the screen for this long. */
const NOTICEABLE_MS = 300;
/** How long the tick of an interval may take to render. */
const TICK_MS = 50;
const MAX_REQUESTS = 200;
const MAX_ROUTINES = 200;

/** A task cannot detect the end of its microtasks, so a mark lasts for this many of them. */
const MICROTASK_DEPTH = 300;
const RESOLVED = Promise.resolve();

export interface Plan {
  /**
   * Identifies the scheduling code, so that loops can be detected. Work that any chain repeats,
   * such as a render, has none.
   */
  site?: string;
  /** How it is listed if it is left pending. */
  label?: string;
  delayMs?: number;
  /** How long to wait for something that may never happen, such as a worker's reply. */
  giveUpMs?: number;
  /** How long to follow it if it repeats. */
  loopMs?: number;
  repeats?: boolean;
}

export interface Step extends Plan {
  work: Work;
  /** The sites of the steps that led to it. */
  trail: string[];
  dueAt: number;
  /** When to stop following the chain. It is set once the chain begins to repeat. */
  loopEndsAt?: number;
  waitUntil: number;
}

const { setTimeout, clearTimeout } = globalThis;
const now = performance.now.bind(performance);
const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const queue: (() => void)[] = [];
channel.port1.onmessage = () => queue.shift()?.();
// A server-side render imports this too, and an open port would keep Node from exiting.
(channel.port1 as { unref?(): void }).unref?.();

function inNextTask(callback: () => void): void {
  queue.push(callback);
  post(0);
}

interface Mark {
  cause: Step | 'background';
  /** The step that is running, also if an earlier action started it. */
  step?: Step;
  isLive(): boolean;
}

/** The sites of timers that have been seen to fire as background work. */
const routines = new Set<string>();
let active: Work | undefined;
let mark: Mark | undefined;
let causedTurns = 0;

const running = (): Mark['cause'] | undefined => (mark?.isLive() ? mark.cause : undefined);

const isInInput = (): boolean => Reflect.get(globalThis, 'event') instanceof UIEvent;

/** Set only while an action is traced. */
export const workObserver: {
  onStep?(step: Step): void;
  onPromise?(promise: Promise<unknown>): void;
  onSend?(request: RequestEffect, body: unknown): void;
} = {};

export const runningStep = (): Step | undefined => (mark?.isLive() ? mark.step : undefined);

export const isBackground = (): boolean => running() === 'background';

/** The action on whose behalf code is running now. */
export const currentWork = (): Work | undefined => (isBackground() ? undefined : active);

/** Notes that a timer with this site has fired in the background, while an action is watched. */
export function noteRoutine(site: () => string): void {
  if (!isBackground()) return;
  if (routines.size >= MAX_ROUTINES) routines.clear();
  routines.add(site());
}

/** Rises whenever code runs on an action's behalf. */
export const causedTurnCount = (): number => causedTurns;

/**
 * Records scheduled work as a step of the action. For background work, `plan` is not called, which
 * keeps it cheap.
 */
export function schedule(plan: () => Plan): Step | undefined {
  const parent = running();
  if (!active || parent === 'background') return undefined;
  const planned = plan();
  // One render can combine the action's update with a poll's. The poll's next timer is still
  // background work.
  const isRoutine = parent?.site === undefined && !isInInput() && routines.has(planned.site ?? '');
  if (isRoutine) return undefined;
  const step = active.add(planned, parent);
  workObserver.onStep?.(step);
  return step;
}

/**
 * Marks the code that runs next as following from a step, from the action itself, or from neither. The mark
 * lasts while `event` is being dispatched, or else through the microtasks that follow.
 */
export function enter(from: Step | 'action' | undefined, event?: Event): void {
  if (!active) return;
  if (from === 'action') {
    mark = undefined;
    causedTurns++;
    return;
  }
  const cause = from?.work === active ? from : 'background';
  if (cause !== 'background' && (cause.loopEndsAt ?? Infinity) > now()) causedTurns++;
  if (cause !== 'background' && cause.repeats) active.noteTick(cause);
  let hopsLeft = MICROTASK_DEPTH;
  const entered = {
    cause,
    step: from,
    isLive: () => (event ? event.eventPhase !== Event.NONE : hopsLeft > 0),
  } as const;
  const hop = (): void => {
    if (--hopsLeft > 0 && mark === entered) void RESOLVED.then(hop);
  };
  mark = entered;
  if (!event) hop();
}

export function finish(step: Step | undefined): void {
  step?.work.remove(step);
}

export class Work {
  readonly requests: RequestEffect[] = [];
  /** Returns a count that rises whenever the work has an effect. */
  progress?: () => number;
  readonly #steps = new Set<Step>();
  readonly #followsLoops: boolean;
  #wake?: () => void;

  /**
   * A load does not follow loops, because that is when a page starts all of its polling and clocks.
   */
  constructor(kind: 'action' | 'load') {
    this.#followsLoops = kind === 'action';
  }

  begin(): void {
    activate(this);
  }

  end(): void {
    if (active === this) activate(undefined);
    this.#steps.clear();
    this.#wake?.();
  }

  add(plan: Plan, parent?: Step): Step {
    const { site, delayMs = 0, giveUpMs = Infinity, loopMs = PATIENCE_MS } = plan;
    const time = now();
    const trail = parent?.site ? [...parent.trail.slice(-20), parent.site] : (parent?.trail ?? []);
    const isLoop = plan.repeats === true || (site !== undefined && trail.includes(site));
    const loopEndsAt = parent?.loopEndsAt ?? (isLoop ? time + (this.#followsLoops ? loopMs : 0) : undefined);
    const dueAt = time + delayMs;
    const isTooLate = delayMs > PATIENCE_MS || dueAt > (loopEndsAt ?? Infinity);
    const waitUntil = isTooLate ? 0 : Math.min(time + giveUpMs, loopEndsAt ?? Infinity);
    const step = { ...plan, work: this, trail, dueAt, loopEndsAt, waitUntil };
    this.#steps.add(step);
    return step;
  }

  remove(step: Step): void {
    if (this.#steps.delete(step)) this.#wake?.();
  }

  /** Stops following a slow interval whose tick has no effect, such as one that blinks a cursor. */
  noteTick(step: Step): void {
    if ((step.delayMs ?? 0) < NOTICEABLE_MS || !this.#steps.has(step)) return;
    const before = this.progress?.();
    if (before !== undefined) setTimeout(() => this.progress?.() === before && this.remove(step), TICK_MS);
  }

  /** Keeps following what has been scheduled so far, but no longer waits for it. */
  stopWaiting(): void {
    for (const step of this.#steps) step.waitUntil = 0;
  }

  addRequest(request: RequestEffect): void {
    if (this.requests.length < MAX_REQUESTS) this.requests.push(request);
  }

  /**
   * Resolves to true once a whole task passes with nothing to wait for, or to false at the
   * time-out. `beforeTimer` is called before each wait for a timer of at least NOTICEABLE_MS.
   */
  async settle(timeoutMs: number, beforeTimer?: () => void): Promise<boolean> {
    const deadline = now() + timeoutMs;
    while (active === this && now() < deadline) {
      const turnsBefore = causedTurns;
      await new Promise<void>(inNextTask);
      const waitUntil = [...this.#steps].reduce((latest, step) => Math.max(latest, step.waitUntil), 0);
      if ([...this.#steps].some((step) => step.waitUntil > 0 && (step.delayMs ?? 0) >= NOTICEABLE_MS))
        beforeTimer?.();
      if (waitUntil > now()) await this.#sleep(Math.min(waitUntil, deadline) - now());
      else if (causedTurns === turnsBefore) return true;
    }
    return false;
  }

  pending(): string[] {
    const left = [...this.#steps].filter(({ dueAt }) => dueAt < now() + HORIZON_MS);
    return [...new Set(left.flatMap(({ label }) => label ?? []))].slice(0, 10);
  }

  #sleep(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

function activate(work: Work | undefined): void {
  active = work;
  mark = undefined;
  causedTurns++;
}
