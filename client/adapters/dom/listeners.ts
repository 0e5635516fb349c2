import type { Listener } from '../../core/adapter.ts';
import { isFunction, isObject } from '../../values/kinds.ts';

type Arguments = [type: string, handler: unknown, options?: unknown];

interface Entry {
  event: string;
  handler: WeakRef<object>;
}

const FIRST_SWEEP_SIZE = 64;

/**
 * The listeners of one element, in the order in which they were added. The browser removes a `once` or `signal`
 * listener without a call to `removeEventListener`, so handlers are held weakly, which bounds the list.
 */
class ListenerList {
  readonly #entries = new Set<Entry>();
  readonly #byHandler = new WeakMap<object, Entry[]>();
  #sweepSize = FIRST_SWEEP_SIZE;

  add(event: string, handler: object): void {
    const entry = { event, handler: new WeakRef(handler) };
    this.#byHandler.set(handler, [...this.remove(event, handler), entry]);
    if (this.#entries.add(entry).size < this.#sweepSize) return;
    for (const known of this.#entries) if (!known.handler.deref()) this.#entries.delete(known);
    this.#sweepSize = Math.max(FIRST_SWEEP_SIZE, 2 * this.#entries.size);
  }

  /** Returns the handler's entries for other events. */
  remove(event: string, handler: object): Entry[] {
    const entries = this.#byHandler.get(handler) ?? [];
    for (const entry of entries) if (entry.event === event) this.#entries.delete(entry);
    return entries.filter((entry) => this.#entries.has(entry));
  }

  list(): Listener[] {
    return [...this.#entries].flatMap(({ event, handler: held }) => {
      const handler = held.deref();
      return handler ? { event, handler } : [];
    });
  }
}

const added = new WeakMap<object, ListenerList>();

/** The DOM does not list an element's listeners, so they are noted as they are added. */
export function trackListeners(): void {
  const wrap = (name: 'addEventListener' | 'removeEventListener', adds: boolean): void => {
    const native = Reflect.get(EventTarget.prototype, name);
    EventTarget.prototype[name] = new Proxy(native, {
      apply(original, target: unknown, given: Arguments): unknown {
        const [event, handler] = given;
        if (target instanceof Element && (isFunction(handler) || isObject(handler))) {
          if (adds && !added.has(target)) added.set(target, new ListenerList());
          added.get(target)?.[adds ? 'add' : 'remove'](event, handler);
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
  return [...(added.get(element)?.list() ?? []), ...assigned].map((listener) => ({ ...listener, element }));
}
