/**
 * Long work, written as a generator that yields wherever it may be paused. One thread serves all
 * agents and the person's veto, so work that grows with its input must pause to let them run.
 */
export type Steps<Result> = Generator<undefined, Result, undefined>;

const SLICE_MS = 3;

/** The jobs that wait for their next slice. One runs in each turn of the event loop, however many there are. */
const waiting: (() => void)[] = [];

export function nextSlice(): Promise<void> {
  return new Promise((resolve) => {
    if (waiting.push(resolve) === 1) setImmediate(startSlice);
  });
}

function startSlice(): void {
  waiting.shift()?.();
  if (waiting.length > 0) setImmediate(startSlice);
}

/** Runs the steps a few milliseconds at a time. Short work ends before this returns. */
export async function inSlices<Result>(steps: Steps<Result>): Promise<Result> {
  for (;;) {
    const step = runSlice(steps);
    if (step.done) return step.value;
    await nextSlice();
  }
}

export function runSlice<Result>(steps: Steps<Result>): IteratorResult<undefined, Result> {
  const deadline = performance.now() + SLICE_MS;
  let step = steps.next();
  while (!step.done && performance.now() < deadline) step = steps.next();
  return step;
}

/** Runs the steps without a pause, for a worker or for input that is known to be small. */
export function atOnce<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
