/**
 * Writes to an app run side by side. An undo checks a value and then writes it, so it runs alone: after
 * the writes before it, and before those after it.
 */
export class UndoLock {
  readonly #writes = new Set<Promise<unknown>>();
  #lastAlone: Promise<unknown> = Promise.resolve();

  together<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#lastAlone.then(work);
    const ended: Promise<unknown> = Promise.allSettled([result]).then(() => this.#writes.delete(ended));
    this.#writes.add(ended);
    return result;
  }

  alone<Value>(work: () => Value | Promise<Value>): Promise<Value> {
    const result = Promise.all([this.#lastAlone, ...this.#writes]).then(work);
    this.#lastAlone = Promise.allSettled([result]);
    return result;
  }
}
