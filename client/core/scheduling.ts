// Taken before the app can fake them, and before its timers are followed as the work of an action.
const {
  setTimeout: nativeTimeout,
  requestAnimationFrame: nativeFrame,
  MessageChannel: NativeChannel,
} = globalThis;

const SCHEDULER_TURNS = 5;
/** A hidden page gets no frames. */
const FRAME_WAIT_MS = 100;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => nativeTimeout(resolve, ms));
}

export function nextFrame(): Promise<unknown> {
  return Promise.race([new Promise((resolve) => nativeFrame(resolve)), pause(FRAME_WAIT_MS)]);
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
