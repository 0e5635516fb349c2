import { type Bag, functionName, isFunction, isObject } from './kinds.ts';
import { peek } from './peek.ts';
import { unproxied, vueInstanceBehind } from './proxies.ts';

export function describeElement(element: Element): string {
  const attributes = ['id', 'class', 'type', 'name'].flatMap((name) => {
    const value = element.getAttribute(name);
    return value ? [` ${name}="${value.slice(0, 60)}"`] : [];
  });
  return `<${element.localName}${attributes.join('')}>`;
}

/** Returns a one-line description of an object that should not be expanded, such as a DOM node. */
export function describeOpaque(given: Bag): string | undefined {
  const value = vueInstanceBehind(given) ?? unproxied(given);
  if (value instanceof Element) return describeElement(value);
  if (value instanceof Node) return `[${value.nodeName}]`;
  if (value instanceof RegExp || value instanceof URL || value instanceof URLSearchParams)
    return String(value);
  if (value instanceof Event) return `[Event ${value.type}]`;
  if (value instanceof ArrayBuffer) return `[ArrayBuffer, ${value.byteLength} bytes]`;
  if (isWindow(value)) return '[Window]';
  if ([Promise, WeakMap, WeakSet, WeakRef].some((kind) => value instanceof kind))
    return `[${classOf(value)}]`;
  if (typeof value.$$typeof === 'symbol' || value.__v_isVNode === true) {
    return 'props' in value ? `<${nameOfType(value.type)} />` : `[${nameOfType(value)}]`;
  }
  if (Object.hasOwn(value, 'memoizedProps') && Object.hasOwn(value, 'return')) return '[Fiber]';
  return Object.hasOwn(value, 'subTree') && 'uid' in value
    ? `[${nameOfType(value.type)} instance]`
    : undefined;
}

/** A cross-origin window throws on most property reads, but allows reading `window`. */
function isWindow(value: Bag): boolean {
  return Object.hasOwn(value, 'window') && peek(value, 'window') === value;
}

export function classOf(value: object): string {
  const maker = (Object.getPrototypeOf(unproxied(value)) as Bag | null)?.constructor;
  return (isFunction(maker) && functionName(maker)) || 'Object';
}

function nameOfType(type: unknown): string {
  if (typeof type === 'string') return type;
  if (!isObject(type) && !isFunction(type)) return 'Fragment';
  const names = ['displayName', 'name', '__name'].map((key) => peek(type, key));
  return names.find((given) => typeof given === 'string' && given !== '')?.toString() ?? 'Component';
}
