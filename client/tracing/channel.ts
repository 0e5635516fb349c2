import type { Bag } from '../values/types.ts';
import type { TraceEvent } from './types.ts';

const BINDING = '__sightlineTrace';
const { stringify } = JSON;

let binding: ((text: string) => void) | undefined;

/** The host adds the binding for each traced action. It is taken off `window`, where the app would see it. */
export function takeBinding(): void {
  if (!(BINDING in globalThis)) return;
  binding = (globalThis as Bag)[BINDING] as typeof binding;
  Reflect.deleteProperty(globalThis, BINDING);
}

/** Returns the length of what was sent. */
export function emit(event: TraceEvent): number {
  takeBinding();
  const text = stringify(event);
  binding?.(text);
  return text.length;
}
