type Step = () => unknown;

/** Closes things in the reverse of the order in which they were opened, once, whichever of them throws. */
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
