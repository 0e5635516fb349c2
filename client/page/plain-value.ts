import { labelOf } from './aria.ts';
import type { Evaluated } from './types.ts';

/**
 * Resolves the value of an agent's expression: calls it if it is a function, and awaits a promise
 * up to the time-out.
 */
export async function resultOf(value: unknown, timeoutMs: number, maxLength: number): Promise<Evaluated> {
  const late = Symbol();
  let result: unknown = typeof value === 'function' ? (value as () => unknown)() : value;
  if (typeof (result as Partial<PromiseLike<unknown>> | undefined)?.then === 'function') {
    const limit = new Promise((resolve) => (AbortSignal.timeout(timeoutMs).onabort = () => resolve(late)));
    result = await Promise.race([result, limit]);
  }
  if (result === late) return { isLate: true };
  const json = toJson(result);
  return json && json.length > maxLength ? { length: json.length } : { json };
}

/** Serializes any value, and describes those that `JSON.stringify` would drop or reject. */
function toJson(root: unknown): string | undefined {
  const path: unknown[] = [];
  return JSON.stringify(root, function (this: unknown, _, value: unknown) {
    if (typeof value === 'bigint') return `${value}n`;
    if (typeof value === 'symbol' || (typeof value === 'number' && !Number.isFinite(value)))
      return String(value);
    if (typeof value === 'function') return `[function ${value.name}]`;
    if (typeof value !== 'object' || value === null) return value;
    if (value instanceof Element) return `[${labelOf(value)}]`;
    if (value instanceof Node || value === window) return `[${value.constructor.name}]`;
    if (value instanceof Error || value instanceof RegExp) return String(value);

    // `path` holds each ancestor both as the original value and as the array that replaced it.
    path.length = path.lastIndexOf(this) + 1;
    if (path.includes(value)) return '[circular]';
    const holder =
      !Array.isArray(value) && Symbol.iterator in value ? [...(value as Iterable<unknown>)] : value;
    path.push(value, holder);
    return holder;
  });
}
