import { createCopier } from '../../values/diff.ts';
import type { Bag } from '../../values/kinds.ts';
import { Footprint } from './footprint.ts';

/** A copy of a field that is changed in place. The copy stays the same object until the field changes. */
export class TrackedValue {
  readonly #holder: Bag;
  readonly #key: string;
  #footprint?: Footprint;
  #copy: unknown;

  constructor(holder: Bag, key: string) {
    this.#holder = holder;
    this.#key = key;
  }

  copy(): unknown {
    if (this.#footprint?.hasChanged() === false) return this.#copy;
    this.#footprint = new Footprint(this.#holder, this.#key);
    return (this.#copy = createCopier()(this.#holder[this.#key]));
  }
}
