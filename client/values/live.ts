import { isObject, isPlain, isReactive } from './kinds.ts';

/** React's refs, which look like any other plain object. */
export const refObjects = new WeakSet<object>();

const DATA_KINDS = /^(Object|\w*Array|Map|Set|Date|Error|EventTarget)$/;

/**
 * Whether an object must be changed in place, because a copy would lose its private fields and its
 * identity.
 */
export function isLive(value: unknown): boolean {
  if (!isObject(value) || Object.isFrozen(value)) return false;
  if (refObjects.has(value) || isReactive(value)) return true;
  if (isPlain(value)) return Object.isSealed(value) && 'current' in value;
  return !Array.isArray(value) && !((value as object) instanceof Map);
}

/**
 * Returns the class name of a browser object, such as `Window`, even if it comes from another
 * frame.
 */
export function platformKind(value: unknown): string | undefined {
  if (!isObject(value) || isPlain(value)) return undefined;
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return kind in globalThis && !DATA_KINDS.test(kind) ? kind : undefined;
}
