import { isBackground, schedule } from '../work/work.ts';
import { followPromise, wrap } from '../work/wrap.ts';

/** A message from a frame to the host about something that the browser did. */
export type Notice =
  /** A sentence for the action's reply. */
  | { text: string }
  /** Why the reply may not claim that nothing changed. */
  | { doubt: string }
  /** An address that the page meant for another program, such as one with `mailto:`. */
  | { handoff: string }
  /**
   * The full copied text. With it, the host can tell whether a paste would insert the user's own
   * clipboard.
   */
  | { copied: string }
  /** The address of a download that the browser is about to start. */
  | { download: string }
  /** A change on the screen, for the timeline of `perform`. */
  | { screen: string };

/** Some outcomes never come, such as the start of a video that has no data. */
export const OUTCOME_WAIT = { giveUpMs: 1500 };

// These are saved before they are wrapped, so that Sightline's own timers never count as the page's
// work.
export const { setTimeout, requestAnimationFrame, queueMicrotask } = globalThis;
const { stringify } = JSON;

/** Sends a notice at once, so that it is not lost if the document navigates. */
export function send(notice: Notice): void {
  (globalThis as { __sightlineNotice?: (json: string) => void }).__sightlineNotice?.(stringify(notice));
}

export type Tell = (text: string | undefined) => void;

/**
 * Returns a function that reports a result of the running code, now or later. For background work
 * it does nothing.
 */
export function teller(): Tell {
  const isSilent = isBackground();
  return (text) => {
    if (text && !isSilent) send({ text });
  };
}

/** Returns an error's message with exactly one full stop, for the end of a sentence. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : 'no reason was given';
  return `${message.replace(/^Failed to execute '\w+' on '\w+': /, '').replace(/\.$/, '')}.`;
}

/** Returns undefined if the class is missing, as some are outside a secure context. */
export function prototypeOf(className: string): object | undefined {
  return (Reflect.get(globalThis, className) as { prototype: object } | undefined)?.prototype;
}

export interface Outcomes {
  done?(value: unknown): string | undefined | Promise<string | undefined>;
  failed(error: unknown): string | undefined;
}

/**
 * Wraps a method that returns a promise, reports each call's outcome, and makes the action wait for
 * it.
 */
export function tellOutcome<Owner extends object>(
  owner: Owner | undefined,
  name: string,
  describe: (args: unknown[], self: Owner) => Outcomes | undefined,
): void {
  wrap(owner, name, (proceed, args, self) => {
    const tell = teller();
    const outcomes = describe(args, self);
    const result = proceed(args);
    if (!outcomes || !(result instanceof Promise)) return result;
    result
      .then(
        async (value) => tell(await outcomes.done?.(value)),
        (error: unknown) => tell(outcomes.failed(error)),
      )
      .catch(() => undefined);
    // The page gets a derived promise, so that a rejection it ignores still counts as unhandled.
    return followPromise(
      result,
      schedule(() => OUTCOME_WAIT),
    );
  });
}

const checks: (() => void)[] = [];

/** Runs `check` after the page's listeners have had the chance to call `preventDefault`. */
export function afterEvent(check: () => void): void {
  if (checks.push(check) === 1) setTimeout(runChecks);
}

export function runChecks(): void {
  for (const check of checks.splice(0)) check();
}

/** Listens for trusted events in the capture phase, ahead of the page's listeners. */
export function listen(type: string, listener: (event: Event) => void): void {
  addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true, passive: true });
}
