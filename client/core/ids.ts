import type { Component } from './adapter.ts';

const byId = new Map<string, WeakRef<Component>>();
const collected = new FinalizationRegistry<string>((id) => byId.delete(id));
let count = 0;

/** Ids are given when first asked for, so a page that no agent looks at keeps none. */
export abstract class Identified {
  #id?: string;

  get id(): string {
    if (this.#id === undefined) {
      this.#id = `c${++count}`;
      byId.set(this.#id, new WeakRef(this as unknown as Component));
      collected.register(this, this.#id);
    }
    return this.#id;
  }
}

export function componentWithId(id: string): Component | undefined {
  return byId.get(id)?.deref();
}
