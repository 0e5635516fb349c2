import { type Bag, isObject } from '../values/types.ts';

const CLASSES = [
  'ObservableObjectAdministration',
  'ObservableArrayAdministration',
  'ObservableMap',
  'ObservableSet',
];
const FIELDS = ['values_', 'data_', 'atom_', 'keysAtom_'];

/** The administration that each of MobX's atoms belongs to. MobX itself has no way from an atom to its owner. */
export const owners = new WeakMap<object, Bag>();

/** False if MobX loaded first, or has renamed its fields, so that the owners of new atoms are not seen. */
export let areOwnersKnown = false;

/**
 * An `observer` component knows only the atoms that it reads, so a store that it imports can be found only through
 * their owners. MobX counts its copies in a global as it loads, and then marks each of its classes.
 */
export function trackOwners(): void {
  if ('__mobxInstanceCount' in globalThis) return;
  onAssigned(globalThis, '__mobxInstanceCount', () => {
    for (const name of CLASSES) {
      const mark = `isMobX${name}`;
      onAssigned(Object.prototype, mark, (prototype) => {
        Reflect.deleteProperty(Object.prototype, mark);
        for (const field of FIELDS) onAssigned(prototype, field, noteField);
      });
      queueMicrotask(() => Reflect.deleteProperty(Object.prototype, mark));
    }
  });
}

/** Hears when the holder, or an object that inherits from it, first gets a value under the key. */
function onAssigned(holder: object, key: string, listener: (receiver: Bag, value: unknown) => void): void {
  Object.defineProperty(holder, key, {
    configurable: true,
    set(this: Bag, value: unknown) {
      if (value === undefined) return;
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      listener(this, value);
    },
  });
}

function noteField(administration: Bag, field: unknown): void {
  areOwnersKnown = true;
  if (isObject(field)) owners.set(field, administration);
  if (field instanceof Map) field.set = setBox;
}

function setBox(this: Map<unknown, object>, key: unknown, box: object): Map<unknown, object> {
  owners.set(box, owners.get(this) ?? {});
  return Map.prototype.set.call(this, key, box) as typeof this;
}
