import { type Bag, sourceText } from './types.ts';

type Parts = [target: object, handler: ProxyHandler<object>];

export const NativeProxy = Proxy;
export const proxies = new WeakMap<object, Parts>();
export const proxyListeners = new Set<(proxy: object, handler: object) => void>();

const vueHandlers = new WeakMap<object, boolean>();

/**
 * Records the target of each new Proxy, because JavaScript cannot look behind one later. Reads must
 * avoid proxies: their traps are the app's code, and many libraries subscribe to whatever is read.
 */
export function trackProxies(): void {
  globalThis.Proxy = new NativeProxy(NativeProxy, {
    construct(_, parts: Parts): object {
      const proxy = new NativeProxy(...parts);
      proxies.set(proxy, parts);
      for (const listener of proxyListeners) listener(proxy, parts[1]);
      return proxy;
    },
  });
}

/** The object behind any proxies. */
export function unproxied<Value>(value: Value): Value {
  const parts = proxies.get(value as object);
  return parts ? unproxied(parts[0] as Value) : value;
}

/** Whether asking the object for one of Vue's flags would run a trap that is not Vue's own. */
export function isForeignProxy(value: object): boolean {
  const handler = proxies.get(value)?.[1] as Bag | undefined;
  if (!handler) return false;
  if (!vueHandlers.has(handler)) vueHandlers.set(handler, sourceText(handler.get).includes('__v_isReactive'));
  return !vueHandlers.get(handler);
}

/**
 * Whether a proxy invents its keys over an empty target, so that reading the target reveals
 * nothing.
 */
export function isVirtual(value: object): boolean {
  const [target, handler] = proxies.get(value) ?? [];
  if (!target || !handler?.getOwnPropertyDescriptor || !handler.ownKeys) return false;
  return Reflect.ownKeys(unproxied(target)).length === 0;
}

/** The instance behind a Vue component's `this`, or behind the proxy that a template ref to it holds. */
export function vueInstanceBehind(value: object): Bag | undefined {
  const [target, handler] = (proxies.get(value) ?? []) as [Bag?, Bag?];
  if (!target || !handler?.has) return undefined;
  const isPublic = Object.hasOwn(unproxied(target), '_') && sourceText(handler.get).includes('accessCache');
  const isExposed = proxies.has(target) && unproxied(target).__v_skip && Object.keys(handler).length === 2;
  return isPublic || isExposed ? ((value as Bag).$ as Bag | undefined) : undefined;
}
