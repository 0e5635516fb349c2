import type { Callable } from '../core/adapter.ts';
import { attempt } from '../core/errors.ts';
import { ownView, peek, vueFlag } from './peek.ts';
import { unproxied } from './proxies.ts';
import { type Bag, isFunction, isObject } from './types.ts';

export { isRef, unwrap } from './peek.ts';
export { type Bag, isFunction, isObject } from './types.ts';

export function isPlain(value: unknown): value is Bag {
  if (!isObject(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(unproxied(value));
  return prototype === Object.prototype || prototype === null;
}

/** Whether the value has these functions as its own members. */
export function hasFunctions(value: unknown, ...names: string[]): boolean {
  const holder = unproxied(value) as Bag;
  return (
    (isObject(value) || isFunction(value)) &&
    attempt(() => names.every((name) => Object.hasOwn(holder, name) && isFunction(peek(holder, name)))) ===
      true
  );
}

/** Works like `Object.values`, but runs no getters. */
export function valuesOf(value: object): unknown[] {
  return Object.keys(unproxied(value)).map((key) => peek(value, key));
}

export function isReactive(value: unknown): boolean {
  return vueFlag(value, '__v_isReactive') === true;
}

/** Returns a function's name without the `bound` prefix or a bundler's `$1` suffix. */
export function functionName(code: Callable): string {
  const name = peek(code, 'name');
  return typeof name === 'string' ? name.replace(/^(bound )+|(?<=\w{3})\$\d+$/g, '') : '';
}

/** Adds a non-enumerable alias, which paths can use but listings leave out. */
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
  const view: Bag = ownView({});
  for (const key of new Set(keys))
    Object.defineProperty(view, key, { enumerable: true, get: () => read(key) });
  return view;
}

/** Lists the getters that an object's classes declare, up to but not including `base`. */
export function accessorsOf(value: object, base: object = Object.prototype): string[] {
  return membersOf(value, base).flatMap(([key, member]) => ('get' in member ? [key] : []));
}

export function methodsOf(value: object, base: object = Object.prototype): string[] {
  return membersOf(value, base).flatMap(([key, member]) => (isFunction(member.value) ? [key] : []));
}

function membersOf(value: object, base: object): [string, PropertyDescriptor][] {
  const above = unproxied(Object.getPrototypeOf(unproxied(value)) as object | null);
  if (above === null || above === base || above === Object.prototype) return [];
  const own = Object.entries(Object.getOwnPropertyDescriptors(above));
  return [...own.filter(([key]) => key !== 'constructor'), ...membersOf(above, base)];
}
