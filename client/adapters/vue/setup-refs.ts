import { attempt } from '../../core/errors.ts';
import { type Bag, isReactive, isRef, unwrap, valuesOf } from '../../values/kinds.ts';
import { proxyListeners } from '../../values/proxies.ts';
import { trackGetters } from './computed.ts';
import { type Instance, isDevelopment } from './instance.ts';

const SETTERS = '__VUE_INSTANCE_SETTERS__';
const FIELD = '_rawValue';
const MAX_REFS = 200;

const refsByInstance = new WeakMap<Instance, object[]>();
let settingUp: Instance | null = null;
let isTrapSet = false;

const globals = globalThis as Bag;

/** `reactive()` objects are noted only while a single-file component is being set up. */
function noteProxy(proxy: object, handler: object): void {
  if ('_isShallow' in handler) note(proxy);
}

/**
 * Records the refs that each `<script setup>` creates, which a production build hides in a closure.
 * Vue announces the instance being set up through a global list of setters, and each new ref
 * assigns FIELD, which `setTrap` intercepts.
 */
export function trackSetups(onInstance: (instance: Instance) => void): void {
  const setters = (globals[SETTERS] ??= []) as ((instance: Instance | null) => void)[];
  setters.push((instance) => {
    settingUp = instance;
    proxyListeners.delete(noteProxy);
    if (!instance) return;
    onInstance(instance);
    if (!instance.parent) attempt(() => trackGetters(instance.appContext.app));
    if (isDevelopment(instance) || instance.subTree) return;
    if (instance.type.__name) proxyListeners.add(noteProxy);
    if (!isTrapSet) attempt(() => setTrap(Object.prototype));
    isTrapSet = true;
  });
}

/**
 * Intercepts assignments to FIELD. The trap starts on `Object.prototype`, and moves to the refs'
 * own prototype once the first ref reveals it.
 */
function setTrap(prototype: object): void {
  Object.defineProperty(prototype, FIELD, {
    configurable: true,
    set(this: Bag, value: unknown) {
      Object.defineProperty(this, FIELD, { value, writable: true, enumerable: true, configurable: true });
      if (this.__v_isRef !== true) return;
      if (prototype === Object.prototype && Reflect.deleteProperty(prototype, FIELD)) {
        setTrap(Object.getPrototypeOf(this) as object);
      }
      note(this);
    },
  });
}

function note(made: object): void {
  if (!settingUp || settingUp.subTree) return;
  const all = refsByInstance.get(settingUp) ?? [];
  if (all.length < MAX_REFS) all.push(made);
  refsByInstance.set(settingUp, all);
}

/**
 * Lists an instance's refs and reactive objects in creation order, without the proxies of nested
 * values.
 */
export function setupRefsOf(instance: Instance): object[] {
  const made = (refsByInstance.get(instance) ?? []).filter(
    (value) => isRef(value) || (isReactive(value) && !('$patch' in value)),
  );
  const inner = new Set(made.flatMap((value) => (isRef(value) ? [unwrap(value)] : valuesOf(value))));
  return made.filter((value) => isRef(value) || !inner.has(unwrap(value)));
}
