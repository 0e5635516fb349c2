// The part of `trace` and `probes` that runs in the page. Only the host's own browser has it.
import type { Adapter } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { takeBinding } from './channel.ts';
import { noteHit, showOutcomes, takeCounts, tallies } from './probes.ts';
import { storeWrites } from './store-writes.ts';
import { Trace, type TraceReport } from './trace.ts';

const INPUT_EVENTS = ['pointerdown', 'pointerup', 'keydown', 'keyup', 'keypress', 'beforeinput', 'wheel'];

export type Tracer = ReturnType<typeof createTracer>;

function createTracer(adapters: () => Adapter[]) {
  let trace: Trace | undefined;
  let inputCount = 0;
  const countInput = ({ isTrusted }: Event): void => {
    if (isTrusted) inputCount++;
  };

  return {
    /** Returns how many functions need a breakpoint. */
    async begin(isTraced: boolean): Promise<number> {
      takeBinding();
      const sources = await Promise.all(adapters().flatMap((adapter) => adapter.writeSource?.() ?? []));
      trace?.stop();
      trace = isTraced ? new Trace([...sources, storeWrites(adapters())]) : undefined;
      for (const type of INPUT_EVENTS) addEventListener(type, countInput, { capture: true, passive: true });
      return trace?.hooks.length ?? 0;
    },
    async finish(): Promise<TraceReport | undefined> {
      const ending = trace;
      trace = undefined;
      takeBinding();
      for (const type of INPUT_EVENTS) removeEventListener(type, countInput, true);
      return ending?.report();
    },
    inputCount: () => inputCount,
    hookTarget: (index: number) => trace?.hooks[index]?.target,
    noteCall: (index: number, args: ArrayLike<unknown>) =>
      attempt(() => trace?.hooks[index]?.onCall(Array.from(args))),
    noteHit,
    showOutcomes,
    takeCounts,
    tallies,
  };
}

/** Publishes the tracer under `__sightlineTracer`, where the host and its breakpoints call it. */
export function installTracer(adapters: () => Adapter[]): void {
  Object.defineProperty(globalThis, '__sightlineTracer', { value: createTracer(adapters) });
}
