import { followPromise, wrap } from '../work/wrap.ts';
import { isBackground, schedule } from '../work/work.ts';

/** What a frame tells the host of the browser's own doings. */
export type Notice =
  /** A sentence for the action's reply. */
  | { text: string }
  /** Why the reply may not claim that nothing changed. */
  | { doubt: string }
  /** An address that the page meant for another program, such as one with `mailto:`. */
  | { handoff: string }
  /** The whole of a copied text, by which the host knows a paste of it from a paste of the person's. */
  | { copied: string }
  /** The address of a download that the browser is about to start. */
  | { download: string };

/** Some outcomes never come, such as the start of a video that has no data. */
export const OUTCOME_WAIT = { giveUpMs: 1500 };

// Taken before they are wrapped, so that Sightline's own timers never count as the page's work.
export const { setTimeout, requestAnimationFrame, queueMicrotask } = globalThis;
const { stringify } = JSON;

/** A notice goes to the host at once, so that it outlives a document that navigates. */
export function send(notice: Notice): void {
  (globalThis as { __sightlineNotice?: (json: string) => void }).__sightlineNotice?.(stringify(notice));
}

export type Tell = (text: string | undefined) => void;

/** Gives a way to tell, now or later, of what the running code began. Work that ran anyway tells nothing. */
export function teller(): Tell {
  const isSilent = isBackground();
  return (text) => {
    if (text && !isSilent) send({ text });
  };
}

/** A sentence ends on the reason, with one full stop. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : 'no reason was given';
  return `${message.replace(/^Failed to execute '\w+' on '\w+': /, '').replace(/\.$/, '')}.`;
}

/** Undefined where this browser, or a page that is not a secure context, lacks the class. */
export function prototypeOf(className: string): object | undefined {
  return (Reflect.get(globalThis, className) as { prototype: object } | undefined)?.prototype;
}

export interface Outcomes {
  done?(value: unknown): string | undefined | Promise<string | undefined>;
  failed(error: unknown): string | undefined;
}

/** Tells how each call of a method that returns a promise turns out. The action waits for that. */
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
    // The page gets a promise of its own, so a rejection that it does not handle is still reported as one.
    return followPromise(
      result,
      schedule(() => OUTCOME_WAIT),
    );
  });
}

const checks: (() => void)[] = [];

/** Runs once the page's listeners have had an event, and so their chance to prevent it. */
export function afterEvent(check: () => void): void {
  if (checks.push(check) === 1) setTimeout(runChecks);
}

export function runChecks(): void {
  for (const check of checks.splice(0)) check();
}

/** Hears the browser's own events of a type, before the page does. */
export function listen(type: string, listener: (event: Event) => void): void {
  addEventListener(type, (event) => event.isTrusted && listener(event), { capture: true, passive: true });
}
