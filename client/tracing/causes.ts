// Remembers which timers and requests led to the code that is running now.
import { runningStep, type Step } from '../page/work/work.ts';
import type { Position } from '../protocol.ts';
import { captureStack, framesOf, isLibraryUrl } from '../sources/stack.ts';
import type { AsyncCause } from './types.ts';

const MAX_FRAMES = 40;
const MAX_CAUSES = 8;
/** Other steps, such as a render or the reading of a body, only carry on what led to them. */
const TELLING = /^(timer|interval|[A-Z]+ http)/;

interface Link {
  label: string;
  stack?: Error;
  parent?: Link;
}

/** In a bundle, only the host can tell the app's frames from those of its libraries. */
export function possibleAppFrames(stack: Error): Position[] {
  return framesOf(stack.stack)
    .filter(({ url }) => url.includes('://') && !isLibraryUrl(url))
    .slice(0, MAX_FRAMES)
    .map(({ url, line, column }) => ({ url, line, column }));
}

export class Causes {
  readonly #links = new WeakMap<Step, Link | undefined>();

  noteStep(step: Step): void {
    const parent = this.#running();
    const { label = '' } = step;
    this.#links.set(step, TELLING.test(label) ? { label, stack: captureStack(), parent } : parent);
  }

  /** The causes of the code that is running now. They are only formatted when the result is called. */
  capture(): () => AsyncCause[] {
    const nearest = this.#running();
    return () => {
      const causes: AsyncCause[] = [];
      for (let link = nearest; link && causes.length < MAX_CAUSES; link = link.parent)
        causes.push({ label: link.label, frames: link.stack && possibleAppFrames(link.stack) });
      return causes;
    };
  }

  #running(): Link | undefined {
    const step = runningStep();
    if (!step || this.#links.has(step)) return step && this.#links.get(step);
    return step.label && TELLING.test(step.label) ? { label: step.label } : undefined;
  }
}
