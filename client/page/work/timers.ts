import { realNow } from '../../core/scheduling.ts';
import { timerLink } from './pending-timers.ts';
import { enter, finish, noteRoutine, type Plan, schedule, type Step } from './work.ts';
import { wrap } from './wrap.ts';

const ANIMATION_MS = 600;

type Callback = (...args: unknown[]) => unknown;

export function followTimers(): void {
  const timers = new Map<unknown, Step>();
  follow('setTimeout', 'clearTimeout', timers, (callback, delayMs) => ({
    site: `${delayMs} ${siteOf(callback)}`,
    label: `timer of ${delayMs} ms`,
    delayMs,
  }));
  follow('setInterval', 'clearInterval', timers, (_, delayMs) => ({
    site: 'interval',
    label: `interval of ${delayMs} ms`,
    delayMs,
    repeats: true,
  }));
  // A hidden page gets no frames, and a busy one no idle time.
  follow('requestAnimationFrame', 'cancelAnimationFrame', new Map(), (callback) => ({
    site: siteOf(callback),
    label: 'animation',
    giveUpMs: 1000,
    loopMs: ANIMATION_MS,
  }));
  follow('requestIdleCallback', 'cancelIdleCallback', new Map(), (callback) => ({
    site: siteOf(callback),
    giveUpMs: 200,
    loopMs: ANIMATION_MS,
  }));
}

function follow(
  start: string,
  cancel: string,
  steps: Map<unknown, Step>,
  plan: (callback: Callback, delayMs: number) => Plan,
): void {
  const repeats = start === 'setInterval';
  const isTimer = repeats || start === 'setTimeout';
  const forget = (id: unknown): void => {
    finish(steps.get(id));
    steps.delete(id);
    if (isTimer && timerLink.pending.delete(Number(id))) timerLink.clock?.cancel(Number(id));
  };
  wrap(globalThis, start, (proceed, [given, ...rest]) => {
    if (typeof given !== 'function') return proceed([given, ...rest]);
    const callback = given as Callback;
    const delayMs = isTimer ? Math.max(repeats ? 1 : 0, Number(rest[0]) | 0) : 0;
    const planned = (): Plan => plan(callback, delayMs);
    const step = scheduleByClock(planned, delayMs);
    function run(this: unknown, ...args: unknown[]): unknown {
      const { clock } = timerLink;
      // A timer that falls due because the clock runs ahead is that action's result, whoever set it.
      enter(delayMs > 0 && clock?.mode === 'running ahead' ? 'action' : step);
      if (start === 'setTimeout') noteRoutine(() => planned().site ?? start);
      if (!repeats) forget(id);
      const isFrame = clock && start === 'requestAnimationFrame';
      return callback.apply(this, isFrame ? [clock.toPageTime(Number(args[0]))] : args);
    }
    const id = proceed([run, ...rest]) as number;
    if (step) steps.set(id, step);
    if (delayMs > 0) {
      const fire = (): unknown => run.apply(globalThis, rest.slice(1));
      const timer = { fire, delayMs, repeats, setAt: realNow() };
      timerLink.pending.set(id, timer);
      timerLink.clock?.adopt(id, timer);
    }
    return id;
  });
  wrap(globalThis, cancel, (proceed, args) => {
    forget(args[0]);
    return proceed(args);
  });
}

/** Nothing waits for a timer that a paused clock holds. A clock that runs ahead fires its timers by itself. */
function scheduleByClock(planned: () => Plan, delayMs: number): Step | undefined {
  const mode = delayMs > 0 ? timerLink.clock?.mode : undefined;
  if (mode === 'running ahead') return undefined;
  if (mode !== 'paused') return schedule(planned);
  return schedule(() => {
    const plan = planned();
    return { ...plan, label: `${plan.label ?? 'timer'}, held by the paused clock`, giveUpMs: 0 };
  });
}

/**
 * Identifies a timer by its callback's source. `await sleep()` always passes a native function, so
 * the stack is used for those.
 */
function siteOf(callback: Callback): string {
  const source = Function.prototype.toString.call(callback);
  return source.includes('[native code]') ? (new Error().stack ?? '') : source.slice(0, 300);
}
