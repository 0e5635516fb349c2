import { hasFunctions } from '../../../values/kinds.ts';

/** What Redux's and Zustand's stores have in common. */
export interface StateHolder {
  getState: () => unknown;
  subscribe: (listener: () => void) => () => void;
}

export function holdsState(value: unknown, writer: string): boolean {
  return hasFunctions(value, 'getState', 'subscribe', writer);
}

/** Remembers stores from their making, without keeping alive those that the app has let go. */
export class WeakList<Item extends object> {
  readonly #items = new Set<WeakRef<Item>>();
  readonly #collected = new FinalizationRegistry<WeakRef<Item>>((item) => this.#items.delete(item));

  add(item: Item): void {
    const held = new WeakRef(item);
    this.#items.add(held);
    this.#collected.register(item, held);
  }

  list(): Item[] {
    return [...this.#items].flatMap((held) => held.deref() ?? []);
  }
}
