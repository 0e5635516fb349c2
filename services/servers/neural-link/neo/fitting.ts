import { isRecord } from '../../../base/json/json.ts';
import type { Values } from './app.ts';

const BULK = ['vdom', 'vnode', 'listeners', 'remote', 'pipeline', 'align', 'keys'];

/** A snapshot without its render trees, wiring and empty values, and with other instances by name only. */
export function slim(snapshot: Values): Values {
  const isEmpty = (value: unknown) =>
    value === null || (typeof value === 'object' && Object.keys(value).length === 0);
  const byName = (value: unknown) =>
    isInstance(value) ? { className: value.className, id: value.id } : value;
  return Object.fromEntries(
    Object.entries(snapshot).flatMap(([key, value]) =>
      BULK.includes(key) || isEmpty(value) ? [] : [[key, byName(value)]],
    ),
  );
}

export function isInstance(value: unknown): value is Values & { className: string; id: string } {
  return isRecord(value) && typeof value.className === 'string' && typeof value.id === 'string';
}
