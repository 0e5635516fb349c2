import { changesBetween } from '../../tracing/changes.ts';
import { Interceptions } from '../../tracing/intercept.ts';
import type { WriteSource } from '../../tracing/types.ts';
import { createCopier } from '../../values/diff.ts';
import type { Bag } from '../../values/kinds.ts';
import { isBox, isControl, isSubject, isWritableSignal } from './boxes.ts';
import { fieldOf, fieldsOf, standInGetters } from './fields.ts';
import { ownComponents, statefulServices } from './stores.ts';

/** Follows the signals, subjects, forms and plain fields of the components and services that exist now. */
export const angularWrites: WriteSource = (record) => {
  const interceptions = new Interceptions();
  const restorers: (() => void)[] = [];
  /** The function that notes a write, for each box whose methods are on its prototype. */
  const shared = new Map<unknown, (write: () => unknown) => unknown>();
  const prototypes = new Set<object>();
  let isWriting: unknown;

  function follow(holder: Bag, name: string, owner: string, path: string[]): void {
    const held = fieldOf(holder, name);
    const traced = (write: () => unknown): unknown => {
      // One method of a box may call another.
      if (isWriting === traced) return write();
      const [before, outer] = [createCopier()(fieldOf(holder, name)), isWriting];
      // The write is noted first, because those that it sets off must come after it.
      let after = before;
      record(() => changesBetween(owner, path, before, after));
      isWriting = traced;
      try {
        return write();
      } finally {
        isWriting = outer;
        after = createCopier()(fieldOf(holder, name));
      }
    };
    if (isWritableSignal(held))
      for (const method of ['set', 'update']) interceptions.method(held, method, traced);
    else if (isSubject(held) || isControl(held)) {
      shared.set(held, traced);
      prototypes.add(Object.getPrototypeOf(held) as object);
    } else if (!isBox(held)) restorers.push(trapField(holder, name, traced));
  }

  for (const { instance, name, stateNames } of ownComponents())
    for (const field of stateNames) follow(instance, field, name, ['state', field]);
  for (const { name, fields } of statefulServices())
    for (const field of fieldsOf(fields, 'state')) follow(fields, field, name, [field]);
  for (const prototype of prototypes) {
    for (const method of ['next', 'setValue', 'patchValue', 'reset'])
      interceptions.method(prototype, method, (proceed, _, box) =>
        (shared.get(box) ?? ((write) => write()))(proceed),
      );
  }
  return {
    stop() {
      interceptions.restore();
      for (const restore of restorers.splice(0)) restore();
    },
  };
};

/** Puts an accessor in the place of a plain field, and returns the function that makes it plain again. */
function trapField(holder: Bag, name: string, traced: (write: () => unknown) => unknown): () => void {
  const original = Object.getOwnPropertyDescriptor(holder, name);
  if (!original?.writable || !original.configurable) return () => undefined;
  let value: unknown = original.value;
  const get = (): unknown => value;
  standInGetters.add(get);
  Object.defineProperty(holder, name, { get, set: (next: unknown) => void traced(() => (value = next)) });
  return () => {
    if (Object.getOwnPropertyDescriptor(holder, name)?.get === get)
      Reflect.defineProperty(holder, name, { ...original, value });
  };
}
