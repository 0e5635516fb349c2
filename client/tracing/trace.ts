import { attempt } from '../core/errors.ts';
import { isBackground, workObserver } from '../page/work/work.ts';
import { captureStack } from '../sources/stack.ts';
import { Causes, possibleAppFrames } from './causes.ts';
import { emit } from './channel.ts';
import { requestChange } from './request-bodies.ts';
import { followStorage } from './storage-writes.ts';
import type { CallHook, PageWarning, PageWrite, RecordWrite, WriteSource } from './types.ts';

/** Most recorded writes turn out to be a library's own, so this is far more than a reply lists. */
const MAX_RECORDS = 20_000;
const MAX_EVENTS = 500;

type Circumstances = Pick<PageWrite, 'order' | 'frames' | 'causes' | 'isBackground'>;

export interface TraceReport {
  writes: PageWrite[];
  /** How many writes were past the limits. */
  dropped: number;
}

/** Records the writes of one action in one document. */
export class Trace {
  readonly hooks: CallHook[];
  readonly #causes = new Causes();
  readonly #records: { describe: Parameters<RecordWrite>[0]; circumstances: () => Circumstances }[] = [];
  readonly #stops: (() => void)[];
  #order = 0;
  #events = 0;
  #dropped = 0;

  constructor(sources: WriteSource[]) {
    const warn = (warning: PageWarning): unknown =>
      this.#events++ < MAX_EVENTS && emit({ type: 'warning', ...warning });
    const running = sources.flatMap((source) => attempt(() => source(this.#record, warn)) ?? []);
    this.hooks = running.flatMap(({ hooks = [] }) => hooks);
    const send = (write: PageWrite): unknown =>
      this.#events++ < MAX_EVENTS ? emit({ type: 'write', write }) : this.#dropped++;
    const stopStorage = followStorage({
      onWrite: (change) => send({ ...change, ...this.#capture()() }),
      onUnseenWrite: (change) =>
        send({
          ...change,
          note: 'The line that wrote it is unknown.',
          ...{ order: this.#order++, frames: [], causes: [], isBackground: false },
        }),
      onFailure: (error) => this.#sendFailure(error, captureStack()),
    });
    this.#stops = [...running.map((source) => () => source.stop()), stopStorage];
    workObserver.onStep = (step) => this.#causes.noteStep(step);
    workObserver.onSend = (request, body) => {
      const change = attempt(() => requestChange(request, body));
      if (change) send({ ...change, ...this.#capture()() });
    };
    // The browser rejects a request or a body with no script on the stack, so the debugger does not see it.
    workObserver.onPromise = (promise) => {
      const stack = captureStack();
      promise.catch((error: unknown) => this.#sendFailure(error, stack));
    };
  }

  stop(): void {
    workObserver.onStep = workObserver.onPromise = workObserver.onSend = undefined;
    for (const stop of this.#stops.splice(0)) attempt(stop);
  }

  async report(): Promise<TraceReport> {
    this.stop();
    const writes: PageWrite[] = [];
    for (const { describe, circumstances } of this.#records) {
      const changes = await Promise.resolve()
        .then(describe)
        .catch(() => []);
      if (writes.length >= MAX_EVENTS) this.#dropped += changes.length;
      else if (changes.length > 0)
        writes.push(...changes.map((change) => ({ ...change, ...circumstances() })));
    }
    return { writes, dropped: this.#dropped };
  }

  readonly #record: RecordWrite = (describe) => {
    if (this.#records.length >= MAX_RECORDS) this.#dropped++;
    else this.#records.push({ describe, circumstances: this.#capture() });
  };

  #capture(): () => Circumstances {
    const [stack, causes] = [captureStack(), this.#causes.capture()];
    const known = { order: this.#order++, isBackground: isBackground() };
    return () => ({ ...known, frames: possibleAppFrames(stack), causes: causes() });
  }

  #sendFailure(error: unknown, stack: Error): void {
    // An app cancels its own requests on purpose.
    if (!(error instanceof Error) || error.name === 'AbortError' || workObserver.onStep === undefined) return;
    if (this.#events++ < MAX_EVENTS)
      emit({ type: 'failure', message: `${error.name}: ${error.message}`, frames: possibleAppFrames(stack) });
  }
}
