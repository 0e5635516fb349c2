import { isObject, isPlain, isReactive } from './kinds.ts';

/** React's refs, which look like any other plain object. */
export const refObjects = new WeakSet<object>();

const DATA_KINDS = /^(Object|\w*Array|Map|Set|Date|Error|EventTarget)$/;

/** An object that the app knows by its identity. A copy would lose its private fields and all who hold it. */
export function isLive(value: unknown): boolean {
  if (!isObject(value) || Object.isFrozen(value)) return false;
  if (refObjects.has(value) || isReactive(value)) return true;
  if (isPlain(value)) return Object.isSealed(value) && 'current' in value;
  return !Array.isArray(value) && !((value as object) instanceof Map);
}

/** Such as `Window` or `HTMLInputElement`, for an object of the browser's own, also from another frame. */
export function platformKind(value: unknown): string | undefined {
  if (!isObject(value) || isPlain(value)) return undefined;
  const kind = Object.prototype.toString.call(value).slice('[object '.length, -1);
  return kind in globalThis && !DATA_KINDS.test(kind) ? kind : undefined;
}
