/** The largest message, on the bridge, over HTTP or through the shim. */
export const MAX_MESSAGE_BYTES = 64 * 1024 * 1024;

/** Serialising and cloning are recursive, so a deeper value could overflow the stack. */
export const MAX_JSON_DEPTH = 256;

/**
 * The depth and keys that `parseJson` noted for each large value that it built. They stay true
 * because the host never adds members to such a value.
 */
export const largeValues = new WeakMap<object, { depth?: number; keys?: string[] }>();

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isTooDeep(value: unknown, levelsLeft = MAX_JSON_DEPTH): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levelsLeft === 0) return true;
  const depth = largeValues.get(value)?.depth;
  if (depth !== undefined) return depth > levelsLeft;
  const members: unknown[] = Array.isArray(value) ? value : Object.values(value);
  return members.some((member) => isTooDeep(member, levelsLeft - 1));
}

/** Returns undefined if the text is not JSON. */
export function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Listing 100,000 keys takes V8 tens of milliseconds each time, so the parser's list is used if there is one. */
export function keysOf(object: object): string[] {
  return largeValues.get(object)?.keys ?? Object.keys(object);
}

/** Plain assignment would treat a member named `__proto__` as the prototype. */
export function setMember(object: Record<string, unknown>, key: string, value: unknown): void {
  if (key !== '__proto__') object[key] = value;
  else Object.defineProperty(object, key, { value, enumerable: true, writable: true, configurable: true });
}

/**
 * Estimates the length of a value's JSON. Counting stops soon after `limit`, which bounds the cost
 * for a huge value.
 */
export function sizeOf(value: unknown, limit: number): number {
  if (typeof value === 'string') return value.length + 2;
  if (typeof value !== 'object' || value === null) return String(value).length;
  let size = 2;
  if (Array.isArray(value)) {
    for (const item of value) if ((size += sizeOf(item, limit - size) + 1) > limit) break;
    return size;
  }
  for (const key of keysOf(value)) {
    size += key.length + 4 + sizeOf((value as Record<string, unknown>)[key], limit - size);
    if (size > limit) break;
  }
  return size;
}

/** This much JSON is parsed, masked or written in about a millisecond. */
export const STEP_SIZE = 32 * 1024;

export function isLarge(value: unknown): boolean {
  return sizeOf(value, STEP_SIZE) > STEP_SIZE;
}
