// Taken before the app can fake them, and before its timers are followed as the work of an action.
const {
  setTimeout: nativeTimeout,
  requestAnimationFrame: nativeFrame,
  MessageChannel: NativeChannel,
} = globalThis;

/** Sightline's own code in a page uses these, because `manage_clock` can pause or move the page's. */
export const realTimeout = (callback: () => void, ms?: number) => nativeTimeout(callback, ms);
export const realFrame = (callback: () => void) => nativeFrame(callback);
export const realNow = performance.now.bind(performance);
export const realDate = Date.now;

/** In a sandboxed frame that may not run scripts, the host's calls are answered, but no timer or listener fires. */
export const runsScripts = (): boolean => !matchMedia('(scripting: none)').matches;

const SCHEDULER_TURNS = 5;
/** The longest wait for one frame, since a hidden page gets none. */
const FRAME_WAIT_MS = 100;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => nativeTimeout(resolve, ms));
}

/** Resolves as the last of `count` animation frames begins, before that frame is drawn. */
export function nextFrames(count: number): Promise<void> {
  if (!runsScripts()) return Promise.resolve();
  return new Promise((resolve) => {
    const wait = (left: number): void => (left === 0 ? resolve() : void nativeFrame(() => wait(left - 1)));
    wait(count);
    nativeTimeout(resolve, count * FRAME_WAIT_MS);
  });
}

export const nextFrame = (): Promise<void> => nextFrames(1);

/** Resolves in the first task after the next frame has been drawn. */
export function afterNextPaint(): Promise<void> {
  return new Promise((resolve) => {
    nativeFrame(() => nativeTimeout(resolve));
    nativeTimeout(resolve, 2 * FRAME_WAIT_MS);
  });
}

/** Lets a render, its effects and the render that they cause all run: React queues each as a message. */
export async function letRender(): Promise<void> {
  const { port1, port2 } = new NativeChannel();
  for (let turn = 0; turn < SCHEDULER_TURNS; turn++) {
    await new Promise((resolve) => {
      port1.onmessage = resolve;
      port2.postMessage(turn);
    });
  }
  port1.close();
}
