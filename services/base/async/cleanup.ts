type Step = () => unknown;

/**
 * Runs clean-up steps once, in the reverse of the order in which they were added. A step that
 * throws does not stop the others.
 */
export class Cleanup {
  readonly #steps: Step[] = [];
  #finished?: Promise<void>;

  add(step: Step): void {
    this.#steps.push(step);
  }

  run(onError: (error: unknown) => void): Promise<void> {
    return (this.#finished ??= this.#runSteps(onError));
  }

  async #runSteps(onError: (error: unknown) => void): Promise<void> {
    for (const step of this.#steps.toReversed()) {
      try {
        await step();
      } catch (error) {
        onError(error);
      }
    }
  }
}
