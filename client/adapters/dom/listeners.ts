import type { Listener } from '../../core/adapter.ts';

type Arguments = [type: string, handler: unknown, options?: unknown];

const MAX_PER_ELEMENT = 200;
const added = new WeakMap<object, Listener[]>();

/** The DOM does not list an element's listeners, so they are noted as they are added. */
export function trackListeners(): void {
  const wrap = (name: 'addEventListener' | 'removeEventListener', adds: boolean): void => {
    const native = Reflect.get(EventTarget.prototype, name);
    EventTarget.prototype[name] = new Proxy(native, {
      apply(original, target: unknown, given: Arguments): unknown {
        if (target instanceof Element) {
          const [event, handler] = given;
          const others = (added.get(target) ?? []).filter(
            (known) => known.event !== event || known.handler !== handler,
          );
          if (adds && others.length < MAX_PER_ELEMENT) others.push({ event, handler });
          added.set(target, others);
        }
        return Reflect.apply(original, target, given);
      },
    });
  };
  wrap('addEventListener', true);
  wrap('removeEventListener', false);
}

const HANDLER_KEYS =
  typeof HTMLElement === 'undefined'
    ? []
    : Object.keys(HTMLElement.prototype).filter((key) => key.startsWith('on'));

export function listenersOf(element: Element): Listener[] {
  const assigned = HANDLER_KEYS.flatMap((key) => {
    const handler: unknown = Reflect.get(element, key);
    return handler ? [{ event: key.slice(2), handler }] : [];
  });
  return [...(added.get(element) ?? []), ...assigned].map((listener) => ({ ...listener, element }));
}
