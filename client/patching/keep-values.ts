import { pinias } from './containers.ts';

type Values = Record<string, unknown>;

/** The marks by which values of Vue, Pinia, Zustand and Jotai are known. */
interface Marked extends Values {
  __v_isRef?: boolean;
  __v_isReactive?: boolean;
  __v_isReadonly?: boolean;
  $id?: string;
  getState?: () => Values;
  setState?: (state: Values) => void;
}

/** Moves the state of a store or a reactive value into its successor. False if there is state and it cannot. */
export function keepValue(old: unknown, current: unknown): boolean {
  if (old === current || Object(old) !== old || Object(current) !== current) return true;
  const [from, to] = [old as Marked, current as Marked];
  if (to.__v_isReadonly) return true;

  if (typeof current === 'function' && to.$id) {
    // Pinia keeps a store by its id, and gives it new code only when asked in this way.
    for (const pinia of pinias()) {
      const store = pinia._s.get(to.$id);
      if (store) (current as (...args: unknown[]) => void)(pinia, store);
    }
  } else if (to.__v_isRef) {
    if (!('effect' in to) && isData(from.value)) to.value = from.value;
  } else if (to.__v_isReactive) refill(from, to);
  // Done here, before React renders, so that the app never sees an exported Zustand store empty.
  else if (from.getState && to.setState) to.setState(dataOf(from.getState()));
  else return !(from.read && 'init' in from);
  return true;
}

export function refill(from: object, to: object): void {
  if (Array.isArray(from) && Array.isArray(to)) to.splice(0, to.length, ...(from as unknown[]));
  else if (from instanceof Map && to instanceof Map) from.forEach((value, key) => to.set(key, value));
  else if (from instanceof Set && to instanceof Set) from.forEach((value) => to.add(value));
  else Object.assign(to, dataOf(from));
}

/** Functions hold the old code, and elements and components belong to the old rendering. */
export function isData(value: unknown): boolean {
  const sample: unknown = Array.isArray(value) ? value[0] : value;
  return typeof sample !== 'function' && !(sample instanceof Node) && !('$el' in Object(sample));
}

export function dataOf(values: object): Values {
  const raw = (values as Values).__v_raw ?? values;
  const isStored = (key: string): boolean => {
    const { value, writable } = (Object.getOwnPropertyDescriptor(raw, key) ?? {}) as {
      value?: Marked;
      writable?: boolean;
    };
    return Boolean(writable) && !value?.__v_isReadonly;
  };
  return Object.fromEntries(Object.entries(values).filter(([key, value]) => isStored(key) && isData(value)));
}
