import type { Callable } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';

export type Bag = Record<string, unknown>;

export function isObject(value: unknown): value is Bag {
  return typeof value === 'object' && value !== null;
}

export function isFunction(value: unknown): value is Callable {
  return typeof value === 'function';
}

export function isPlain(value: unknown): value is Bag {
  return isObject(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
}

/** Own keys only: some proxies answer every key with a function, and would pass for anything. */
export function hasFunctions(value: unknown, ...names: string[]): boolean {
  const holder = value as Bag;
  return (
    (isObject(value) || isFunction(value)) &&
    attempt(() => names.every((name) => Object.hasOwn(holder, name) && isFunction(holder[name]))) === true
  );
}

export function isRef(value: unknown): value is { value: unknown } {
  return isObject(value) && attempt(() => value.__v_isRef) === true;
}

export function isReactive(value: unknown): boolean {
  return isObject(value) && attempt(() => value.__v_isReactive) === true;
}

/** The value inside Vue's refs and proxies. Reading through those could subscribe a running render. */
export function unwrap(value: unknown): unknown {
  if (!isObject(value)) return value;
  const raw = attempt(
    () => '__v_raw' in value || value.__v_isReactive === true || value.__v_isReadonly === true,
  )
    ? value.__v_raw
    : undefined;
  if (isObject(raw) && raw !== value) return unwrap(raw);
  if (!isRef(value)) return value;
  return unwrap('_rawValue' in value ? value._rawValue : value.value);
}

/** Without the `bound` of a bound function, or the `$1` by which a bundler keeps names apart. */
export function functionName(code: Callable): string {
  return typeof code.name === 'string' ? code.name.replace(/^(bound )+|(?<=\w{3})\$\d+$/g, '') : '';
}

/** Adds another name for a value, which paths find and listings leave out. */
export function alias(holder: object, name: string, value: unknown): void {
  if (!Object.hasOwn(holder, name)) Object.defineProperty(holder, name, { value });
}

/** The name, or the first of `name2`, `name3`, … that is free. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let count = 2; isTaken(free); count++) free = `${name}${count}`;
  return free;
}

/** An object that reads each value only when it is wanted, since a getter may be slow or throw. */
export function lazyView(keys: Iterable<string>, read: (key: string) => unknown): Bag {
  const view: Bag = {};
  for (const key of new Set(keys))
    Object.defineProperty(view, key, { enumerable: true, get: () => read(key) });
  return view;
}

/** The accessors that an object's classes declare, up to but without `base`. */
export function accessorsOf(value: object, base: object = Object.prototype): string[] {
  return membersOf(value, base).flatMap(([key, member]) => ('get' in member ? [key] : []));
}

export function methodsOf(value: object, base: object = Object.prototype): string[] {
  return membersOf(value, base).flatMap(([key, member]) => (isFunction(member.value) ? [key] : []));
}

function membersOf(value: object, base: object): [string, PropertyDescriptor][] {
  const above = Object.getPrototypeOf(value) as object | null;
  if (above === null || above === base || above === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(above));
  return [...own.filter(([key]) => key !== 'constructor'), ...membersOf(above, base)];
}
