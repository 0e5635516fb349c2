import { PageError } from '../core/errors.ts';
import { nextFrames, pause, realNow, realTimeout, runsScripts } from '../core/scheduling.ts';
import { beginBrowserUi, finishBrowserUi } from './browser-ui/index.ts';
import { firstLook } from './changes/first-look.ts';
import { hooks } from './hooks.ts';
import { createInputDriver } from './input-driver.ts';
import { inspectionMethods, inspectOrigin } from './inspection/index.ts';
import { outline } from './outline/outline.ts';
import { resultOf } from './plain-value.ts';
import { pointingMethods } from './pointing/index.ts';
import { elementOf, refOf, setRefPrefix } from './refs.ts';
import { Sequence } from './sequence.ts';
import { followTabKey } from './tab-order.ts';
import { findMatches, locatorOf, selectorOf } from './targets.ts';
import { isShown } from './tree.ts';
import type { Detail, Observed } from './types.ts';
import { beginUnobserved, endUnobserved } from './unobserved.ts';
import { readVitals } from './vitals.ts';
import { Watch } from './watch.ts';
import { timerLink } from './work/pending-timers.ts';
import { awaitFrames } from './work/sources.ts';
import { Work } from './work/work.ts';

const LOAD_WATCH_MS = 30_000;
const HYDRATION_POLL_MS = 20;

export type Driver = ReturnType<typeof createDriver>;

/** The part of each browser tool that runs in a frame of the host's own browser. */
function createDriver() {
  const load = new Work('load');
  if (runsScripts()) realTimeout(() => load.end(), LOAD_WATCH_MS);
  load.begin();
  let watch: Watch | undefined;
  /** Set while the steps of a `perform` call run. It becomes `watch` after the last of them. */
  let sequence: Sequence | undefined;
  const input = createInputDriver();

  return {
    ...input.methods,
    ...inspectionMethods,
    ...pointingMethods((element) => ({ ref: refOf(element) })),
    find: findMatches,
    outline,
    readVitals,
    firstLook,
    hasTabbedOut: runsScripts() ? followTabKey() : () => false,
    beginUnobserved,
    endUnobserved,
    locate: (ref: string, isUnique: boolean) => locatorOf(elementOf(ref), isUnique),
    selectorOf: (ref: string) => selectorOf(elementOf(ref)),
    isShown: (ref: string) => isShown(elementOf(ref)),
    about: () => ({ title: document.title, neoWindowId: neoWindowId() }),
    viewport() {
      const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
      return {
        view: { x: scrollX, y: scrollY, width: innerWidth, height: innerHeight },
        whole: { x: 0, y: 0, width: scrollWidth, height: scrollHeight },
        ratio: devicePixelRatio,
      };
    },

    begin(detail: Detail, nearRef?: string): void {
      load.end();
      watch?.stop();
      sequence?.stop();
      sequence = undefined;
      input.endAction();
      watch = new Watch(detail, nearRef ? elementOf(nearRef) : undefined);
      beginBrowserUi(nearRef !== undefined);
    },
    beginStep(callId: string, detail: Detail, settles: boolean, nearRef?: string): void {
      const near = nearRef ? elementOf(nearRef) : undefined;
      input.endAction();
      if (sequence?.callId !== callId) {
        for (const earlier of [watch, sequence]) earlier?.stop();
        load.end();
        watch = undefined;
        sequence = new Sequence(callId, detail, near);
        beginBrowserUi(near !== undefined);
      }
      sequence.beginStep(near, settles);
    },
    endStep: (): Observed => ({
      settled: true,
      unrelatedErrors: [],
      filled: input.endAction(),
      ...sequence?.endStep(),
    }),
    endSequence(): void {
      watch = sequence ?? watch;
      sequence = undefined;
    },
    async settle(timeoutMs: number): Promise<boolean> {
      if (!runsScripts()) return true;
      const deadline = realNow() + timeoutMs;
      // A click on HTML that is not hydrated yet would do nothing, and a chain of imports is no work that can be followed.
      while (!watch && !sequence && realNow() < deadline && hooks.awaitsHydration?.())
        await pause(HYDRATION_POLL_MS);
      return (watch ?? sequence ?? load).settle(
        Math.max(deadline - realNow(), Math.min(timeoutMs, HYDRATION_POLL_MS)),
      );
    },
    async finish(isQuiet: boolean): Promise<Observed | undefined> {
      // A step that navigates within the document must not end its sequence.
      if (sequence) return undefined;
      const ending = watch;
      watch = undefined;
      load.end();
      const filled = input.endAction();
      const observed = ending && { ...(await ending.finish(isQuiet)), filled };
      await finishBrowserUi(observed);
      return observed;
    },
    awaitFrames,
    async mounted(): Promise<void> {
      for (let tries = 0; tries < 100 && !document.querySelector('body > [class*=neo-]'); tries++) {
        await new Promise<void>((resolve) => realTimeout(resolve, 50));
      }
      await load.settle(1000);
    },
    /**
     * Waits for the page to be drawn, because Chromium routes input to iframes by the last drawn
     * frame.
     */
    drawn: () => nextFrames(2),
  };
}

/** Returns the window id of a Neo.mjs app whose worker will connect to the bridge. */
function neoWindowId(): string | undefined {
  const { Neo } = globalThis as {
    Neo?: { config?: { useAiClient?: unknown }; worker?: { Manager?: { windowId?: string } } };
  };
  return Neo?.config?.useAiClient ? String(Neo.worker?.Manager?.windowId) : undefined;
}

/** Publishes the driver under `__sightlineDriver`, where the host's browser calls it. */
export function installDriver(): void {
  const driver = createDriver();
  const call = async (prefix: string, method: keyof Driver, args: unknown[]): Promise<object> => {
    setRefPrefix(prefix);
    try {
      // JSON has turned each argument that was left out into null.
      const given = args.map((argument) => argument ?? undefined);
      return {
        value: await (driver as Record<string, (...given: never[]) => unknown>)[method]?.(
          ...(given as never[]),
        ),
      };
    } catch (error) {
      if (!(error instanceof PageError)) throw error;
      return { failure: { code: error.code, message: error.message, hint: error.hint } };
    }
  };
  const refIn = (prefix: string, element: Element): string => {
    setRefPrefix(prefix);
    return refOf(element);
  };
  Object.defineProperty(globalThis, '__sightlineDriver', {
    value: { call, refIn, elementOf, resultOf, inspectOrigin, timerLink },
  });
}
