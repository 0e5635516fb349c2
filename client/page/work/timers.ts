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
  const forget = (id: unknown): void => {
    finish(steps.get(id));
    steps.delete(id);
  };
  wrap(globalThis, start, (proceed, [given, ...rest]) => {
    if (typeof given !== 'function') return proceed([given, ...rest]);
    const callback = given as Callback;
    const planned = (): Plan => plan(callback, Math.max(0, Math.round(Number(rest[0])) || 0));
    const step = schedule(planned);
    function run(this: unknown, ...args: unknown[]): unknown {
      enter(step);
      if (start === 'setTimeout') noteRoutine(() => planned().site ?? start);
      if (step && !step.repeats) forget(id);
      return callback.apply(this, args);
    }
    const id = proceed([run, ...rest]);
    if (step) steps.set(id, step);
    return id;
  });
  wrap(globalThis, cancel, (proceed, args) => {
    forget(args[0]);
    return proceed(args);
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
