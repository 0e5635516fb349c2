import { onAssigned } from '../core/on-assigned.ts';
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

/**
 * False if MobX loaded before the client or renamed its fields. The owners of atoms are then
 * unknown.
 */
export let areOwnersKnown = false;

/**
 * Records the owner of each atom. An `observer` component knows only the atoms that it reads, so
 * that is the only way to find a store that it imports. The traps rely on MobX setting
 * `__mobxInstanceCount` as it loads, and then an `isMobX…` flag on each class.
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

function noteField(administration: Bag, field: unknown): void {
  areOwnersKnown = true;
  if (isObject(field)) owners.set(field, administration);
  if (field instanceof Map) field.set = setBox;
}

function setBox(this: Map<unknown, object>, key: unknown, box: object): Map<unknown, object> {
  owners.set(box, owners.get(this) ?? {});
  return Map.prototype.set.call(this, key, box) as typeof this;
}
