import type { Bag } from '../values/types.ts';

/** Calls `listener` when `key` is first assigned on the holder or on an object that inherits from it. */
export function onAssigned(
  holder: object,
  key: string,
  listener: (receiver: Bag, value: unknown) => void,
): void {
  Object.defineProperty(holder, key, {
    configurable: true,
    set(this: Bag, value: unknown) {
      if (value === undefined) return;
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
      listener(this, value);
    },
  });
}
