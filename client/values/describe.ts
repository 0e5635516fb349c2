import { type Bag, functionName, isFunction, isObject } from './kinds.ts';

export function describeElement(element: Element): string {
  const attributes = ['id', 'class', 'type', 'name'].flatMap((name) => {
    const value = element.getAttribute(name);
    return value ? [` ${name}="${value.slice(0, 60)}"`] : [];
  });
  return `<${element.localName}${attributes.join('')}>`;
}

/** A line for an object whose insides would lead into the whole page or framework. */
export function describeOpaque(value: Bag): string | undefined {
  if (value instanceof Element) return describeElement(value);
  if (value instanceof Node) return `[${value.nodeName}]`;
  if (value instanceof RegExp || value instanceof URL || value instanceof URLSearchParams)
    return String(value);
  if (value instanceof Event) return `[Event ${value.type}]`;
  if (value instanceof ArrayBuffer) return `[ArrayBuffer, ${value.byteLength} bytes]`;
  if (value.window === value) return '[Window]';
  if ([Promise, WeakMap, WeakSet, WeakRef].some((kind) => value instanceof kind))
    return `[${classOf(value)}]`;
  if (typeof value.$$typeof === 'symbol' || value.__v_isVNode === true) {
    return 'props' in value ? `<${nameOfType(value.type)} />` : `[${nameOfType(value)}]`;
  }
  if (Object.hasOwn(value, 'memoizedProps') && Object.hasOwn(value, 'return')) return '[Fiber]';
  const instance = Object.hasOwn(value, 'subTree') ? value : '$el' in value && value.$;
  return isObject(instance) && 'uid' in instance ? `[${nameOfType(instance.type)} instance]` : undefined;
}

export function classOf(value: object): string {
  const maker = (Object.getPrototypeOf(value) as Bag | null)?.constructor;
  return (isFunction(maker) && functionName(maker)) || 'Object';
}

function nameOfType(type: unknown): string {
  if (typeof type === 'string') return type;
  if (!isObject(type) && !isFunction(type)) return 'Fragment';
  const { displayName, name, __name } = type as Bag;
  return (
    [displayName, name, __name].find((given) => typeof given === 'string' && given !== '')?.toString() ??
    'Component'
  );
}
