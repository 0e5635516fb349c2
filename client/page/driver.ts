import { PageError } from '../core/errors.ts';
import { isSecret } from './aria.ts';
import { firstLook } from './changes/first-look.ts';
import { fieldOf, type Filling, focus, startFilling } from './fields.ts';
import { outline } from './outline/outline.ts';
import { resultOf } from './plain-value.ts';
import { coveredError, elementAt, guardPress, reach, requireEnabled, requireShown } from './reach.ts';
import { elementOf, refOf, setRefPrefix } from './refs.ts';
import { type Scroll, scroll } from './scrolling.ts';
import { findMatches, locatorOf, selectorOf } from './targets.ts';
import { isShown } from './tree.ts';
import type { Box, Detail, FieldValue, Observed, Point } from './types.ts';
import { readVitals } from './vitals.ts';
import { Watch } from './watch.ts';
import { awaitFrames } from './work/sources.ts';
import { Work } from './work/work.ts';

const LOAD_WATCH_MS = 30_000;

export type Driver = ReturnType<typeof createDriver>;

/** The part of each browser tool that runs in a frame of the host's own browser. */
function createDriver() {
  const load = new Work('load');
  setTimeout(() => load.end(), LOAD_WATCH_MS);
  load.begin();
  let watch: Watch | undefined;
  let filling: Filling | undefined;
  let endGuard: ReturnType<typeof guardPress> | undefined;

  return {
    find: findMatches,
    outline,
    readVitals,
    firstLook,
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
      endGuard?.();
      filling = endGuard = undefined;
      watch = new Watch(detail, nearRef ? elementOf(nearRef) : undefined);
    },
    settle: (timeoutMs: number) => (watch ?? load).settle(timeoutMs),
    async finish(isQuiet: boolean): Promise<Observed | undefined> {
      const ending = watch;
      watch = undefined;
      load.end();
      endGuard?.();
      return ending && { ...(await ending.finish(isQuiet)), filled: filling?.check() };
    },
    awaitFrames,
    async mounted(): Promise<void> {
      for (let tries = 0; tries < 100 && !document.querySelector('body > [class*=neo-]'); tries++) {
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      await load.settle(1000);
    },
    /** Input is routed between frames by what was last drawn. */
    drawn: () =>
      new Promise<void>((resolve) => {
        requestAnimationFrame(() => requestAnimationFrame(() => resolve()));
        setTimeout(resolve, 200);
      }),

    /** Where to point at an element. With `press`, it must be enabled, and a press elsewhere is held back. */
    aim(ref: string, press: boolean): Point {
      const element = elementOf(ref);
      if (press) requireEnabled(element);
      const point = reach(element);
      endGuard?.();
      endGuard = press ? guardPress(element) : undefined;
      return point;
    },
    endPress: () => endGuard?.(),
    /** A point in an iframe's viewport as a point in this one's. */
    throughFrame(ref: string, inner: Point, mustHit: boolean): Point {
      const frame = elementOf(ref);
      const { paddingLeft, paddingTop } = getComputedStyle(frame);
      const translate = (): Point => {
        const { left, top } = frame.getBoundingClientRect();
        const x = left + frame.clientLeft + parseFloat(paddingLeft) + inner.x;
        return { x, y: top + frame.clientTop + parseFloat(paddingTop) + inner.y };
      };
      if (!mustHit || elementAt(translate()) === frame) return translate();
      frame.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
      const { y } = translate();
      if (y < 0 || y >= innerHeight) scrollBy({ top: y - innerHeight / 2, behavior: 'instant' });
      const hit = elementAt(translate());
      if (hit !== frame) throw coveredError(frame, hit ?? document.documentElement);
      return translate();
    },
    boxOf(ref: string): Box {
      const element = elementOf(ref);
      requireShown(element);
      element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
      const { x, y, width, height } = element.getBoundingClientRect();
      return { x, y, width, height };
    },
    focus: (ref: string) => focus(elementOf(ref)),
    scroll: (ref: string | undefined, how: Scroll) => scroll(ref ? elementOf(ref) : undefined, how),

    fieldOf(ref: string): { ref: string; secret: boolean } {
      const field = fieldOf(elementOf(ref));
      return { ref: refOf(field), secret: isSecret(field) };
    },
    startFilling(ref: string, value: FieldValue): { point: Point; step: Filling['step'] } {
      const field = elementOf(ref);
      const point = reach(field);
      requireEnabled(field);
      filling = startFilling(field, value);
      return { point, step: filling.step };
    },
    fileInput(ref: string): { multiple: boolean } | undefined {
      const element = elementOf(ref);
      requireEnabled(element);
      return element instanceof HTMLInputElement && element.files
        ? { multiple: element.multiple }
        : undefined;
    },
  };
}

/** Set on the page of a Neo.mjs app whose worker will dial the bridge. */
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
  Object.defineProperty(globalThis, '__sightlineDriver', { value: { call, refIn, elementOf, resultOf } });
}
