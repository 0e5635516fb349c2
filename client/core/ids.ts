import type { Component } from './adapter.ts';

const byId = new Map<string, WeakRef<Component>>();
const collected = new FinalizationRegistry<string>((id) => byId.delete(id));
let count = 0;
/** The browser tools take a component's id with no session, so the ids of a tab's frames must differ. */
const suffix =
  '__sightlineSend' in globalThis && window !== top
    ? `-${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36).slice(-4)}`
    : '';

/** Ids are given when first asked for, so a page that no agent looks at keeps none. */
export abstract class Identified {
  #id?: string;

  get id(): string {
    if (this.#id === undefined) {
      this.#id = `c${++count}${suffix}`;
      byId.set(this.#id, new WeakRef(this as unknown as Component));
      collected.register(this, this.#id);
    }
    return this.#id;
  }
}

export function componentWithId(id: string): Component | undefined {
  return byId.get(id)?.deref();
}

export function isOfAnotherFrame(id: string): boolean {
  return /^c\d+-/.test(id) && (suffix === '' || !id.endsWith(suffix));
}
