import { STEP_SIZE } from '../json/json.ts';
import { nextSlice, runSlice, type Steps } from './slices.ts';

/** The fixed cost of handling one message, counted as extra bytes. */
const MESSAGE_OVERHEAD = 500;
const BYTES_PER_TURN = 4 * STEP_SIZE;

interface Source {
  pause(): unknown;
  resume(): unknown;
}

/**
 * Handles the messages of one connection in order. A message is handled as it arrives, unless it is large or
 * part of a flood. Then the source is paused, and the messages are handled in slices.
 */
export class Inbox {
  readonly #source?: Source;
  #backlog?: Steps<unknown>[];
  #bytesThisTurn = 0;

  /**
   * If there is no source to pause, putting off a flood would only pile it up, so only large
   * messages are put off.
   */
  constructor(source?: Source) {
    this.#source = source;
  }

  add(bytes: number, handling: Steps<unknown>): void {
    if (this.#backlog) this.#backlog.push(handling);
    else if (this.#isFlooded(bytes) || !runSlice(handling).done) void this.#workOff(handling);
  }

  /** Runs `action` after the messages that have arrived so far. */
  afterwards(action: () => void): void {
    if (!this.#backlog) action();
    else this.#backlog.push(asSteps(action));
  }

  #isFlooded(bytes: number): boolean {
    if (!this.#source) return false;
    if (this.#bytesThisTurn === 0) setImmediate(() => (this.#bytesThisTurn = 0));
    return (this.#bytesThisTurn += bytes + MESSAGE_OVERHEAD) > BYTES_PER_TURN;
  }

  async #workOff(first: Steps<unknown>): Promise<void> {
    const steps = inOrder((this.#backlog = [first]));
    this.#source?.pause();
    try {
      do await nextSlice();
      while (!runSlice(steps).done);
    } finally {
      this.#backlog = undefined;
      this.#source?.resume();
    }
  }
}

function* inOrder(backlog: Steps<unknown>[]): Steps<void> {
  while (backlog.length > 0) {
    for (const handling of backlog.splice(0)) {
      yield* handling;
      yield;
    }
  }
}

function* asSteps(action: () => void): Steps<void> {
  yield;
  action();
}
