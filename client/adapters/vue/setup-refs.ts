import { attempt } from '../../core/errors.ts';
import type { Bag } from '../../values/kinds.ts';
import { type Instance, isDevelopment } from './instance.ts';

const SETTERS = '__VUE_INSTANCE_SETTERS__';
const FIELD = '_rawValue';
const MAX_REFS = 200;

const refsByInstance = new WeakMap<Instance, object[]>();
let settingUp: Instance | null = null;
let isTrapSet = false;

/**
 * A production build keeps the refs of `<script setup>` in a closure. Vue tells other copies of itself which
 * instance is being set up, and each new ref assigns one field, so together those show which refs it made.
 */
export function trackSetups(onRoot: () => void): void {
  const setters = ((globalThis as Bag)[SETTERS] ??= []) as ((instance: Instance | null) => void)[];
  setters.push((instance) => {
    settingUp = instance;
    if (!instance) return;
    if (!instance.parent) queueMicrotask(onRoot);
    if (isTrapSet) return;
    isTrapSet = true;
    attempt(() => isDevelopment(instance) || setTrap(Object.prototype));
  });
}

/** The first ref shows where the refs' own prototype is, and the trap moves there. */
function setTrap(prototype: object): void {
  Object.defineProperty(prototype, FIELD, {
    configurable: true,
    set(this: Bag, value: unknown) {
      Object.defineProperty(this, FIELD, { value, writable: true, enumerable: true, configurable: true });
      if (this.__v_isRef !== true) return;
      if (prototype === Object.prototype && Reflect.deleteProperty(prototype, FIELD)) {
        setTrap(Object.getPrototypeOf(this) as object);
      }
      if (!settingUp || settingUp.subTree) return;
      const refs = refsByInstance.get(settingUp) ?? [];
      if (refs.length < MAX_REFS) refs.push(this);
      refsByInstance.set(settingUp, refs);
    },
  });
}

/** In the order of their making. */
export function setupRefsOf(instance: Instance): object[] {
  return refsByInstance.get(instance) ?? [];
}
