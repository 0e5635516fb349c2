import type { Path } from '../core/adapter.ts';
import { messageOf } from '../core/errors.ts';
import { classOf, describeOpaque } from './describe.ts';
import { accessorsOf, type Bag, functionName, isFunction, isObject, isPlain, isRef } from './kinds.ts';
import { administrationOf, boxAt, boxesOf, isMobx } from './mobx.ts';
import { ABSENT, childOf, entriesOf, formatPath, JSON_KEY, pathKeyOf, valueAt } from './paths.ts';
import { dataOf, peek } from './peek.ts';
import { Unknown } from './types.ts';

export interface Limits {
  depth: number;
  items: number;
  text: number;
  /** Leaves out computed members, which are known at one moment and unknown at the next. */
  storedOnly?: boolean;
}

/** Thrown when the characters run out, or when a value that must be whole is too deep. */
export class Overflow extends Error {}

/** A last key such as `50:` or `50:80` picks part of a list, object or text. */
const RANGE = /^(\d+):(\d*)$/;
/** The value that was asked for gets more room than those inside it. */
const TOP_TEXT_FACTOR = 10;
const KEYS_PER_ITEM = 4;

type Range = [start: number, end: number];

/**
 * Turns any value into JSON. Other types are tagged, as in `{"$date": …}`, and each truncation
 * names its path.
 */
export class Serializer {
  readonly limits: Limits;
  readonly #open = new Map<object, Path>();
  #room: number;

  constructor(limits: Limits, maxCharacters = Infinity) {
    this.limits = limits;
    this.#room = maxCharacters;
  }

  /** Serializes the value at a path, or returns undefined if there is none. */
  at(root: unknown, path: Path): unknown {
    const [, start, end] = RANGE.exec(path.at(-1) ?? '') ?? [];
    const whole = path.slice(0, -1);
    return this.#guarded(() => {
      const value = valueAt(root, path);
      if (value !== ABSENT || start === undefined) return this.#value(value, path, 0);
      return this.#value(valueAt(root, whole), whole, 0, [Number(start), end ? Number(end) : Infinity]);
    });
  }

  show(value: unknown, path: Path = []): unknown {
    return this.#guarded(() => this.#value(value, path, 0));
  }

  #guarded(work: () => unknown): unknown {
    try {
      return work();
    } catch (error) {
      if (error instanceof Overflow) throw error;
      return `[Threw: ${messageOf(error).slice(0, 200)}]`;
    }
  }

  #spend(characters: number): void {
    this.#room -= characters;
    if (this.#room < 0) throw new Overflow();
  }

  #value(wrapped: unknown, path: Path, depth: number, range: Range = [0, Infinity]): unknown {
    const value = dataOf(wrapped);
    this.#spend(4);
    if (value === ABSENT) return undefined;
    if (typeof value === 'string') return this.#text(value, path, depth, range);
    if (typeof value === 'bigint') return { $bigint: String(value) };
    if (typeof value === 'symbol') return String(value);
    if (typeof value === 'number' && !Number.isFinite(value)) return { $number: String(value) };
    if (isFunction(value)) return `ƒ ${functionName(value)}()`;
    if (!isObject(value)) return value;
    if (value instanceof Unknown) {
      const { kind, last } = value;
      return last === undefined ? `[${kind}, not run]` : { $stale: this.#value(last, path, depth + 1) };
    }
    if (value instanceof Date) return { $date: new Date(value).toJSON() };
    const opaque = describeOpaque(value);
    if (opaque !== undefined) return opaque;

    // A MobX collection gives a new view each time, so cycles are detected by its administration
    // object.
    const identity = administrationOf(wrapped) ?? value;
    const cycle = this.#open.get(identity);
    if (cycle) return `[Circular: ${formatPath(cycle) || 'the root'}]`;
    this.#open.set(identity, path);
    try {
      return this.#container(value, path, depth, range);
    } finally {
      this.#open.delete(identity);
    }
  }

  #text(text: string, path: Path, depth: number, [start, end]: Range): string {
    const limit = this.limits.text * (depth === 0 ? TOP_TEXT_FACTOR : 1);
    const last = Math.min(end, text.length);
    // A cut must not fall inside a surrogate pair.
    const kept =
      last - start > limit
        ? text.slice(start, start + limit).replace(/\p{Cs}$/u, '')
        : text.slice(start, last);
    this.#spend(kept.length);
    const next = start + kept.length;
    return next < last ? kept + cutMark(last - next, 'characters', path, next) : kept;
  }

  #container(value: Bag, path: Path, depth: number, [start, end]: Range): unknown {
    const list = listOf(value);
    const keys = list
      ? []
      : keysOf(value).filter((key) => !this.limits.storedOnly || !isComputed(value, key));
    const size = list?.length ?? keys.length;
    const unit = list ? 'items' : 'keys';
    if (size > 0 && depth >= this.limits.depth) {
      if (this.limits.items === Infinity) throw new Overflow();
      return `[${classOf(value)}, ${size} ${unit}: ${formatPath(path) || '.'}]`;
    }

    const last = Math.min(end, size);
    const stop = Math.min(last, start + this.limits.items * (list ? 1 : KEYS_PER_ITEM));
    const cut = stop < last ? [cutMark(last - stop, unit, path, stop)] : [];
    const member = (key: string, read: () => unknown): unknown =>
      this.#guarded(() => this.#value(read(), [...path, key], depth + 1));

    if (!list) {
      const entries = keys.slice(start, stop).map((key) => {
        this.#spend(key.length);
        return [key, member(key, () => childOf(value, key))];
      });
      const tag = isPlain(value) ? [] : [['$class', classOf(value)]];
      return Object.fromEntries([...tag, ...entries, ...cut.map((mark) => ['…', mark])]);
    }
    const items = Array.from({ length: Math.max(stop - start, 0) }, (_, offset) => {
      const index = start + offset;
      if (!(value instanceof Map)) return member(String(index), () => list[index]) ?? null;
      const [mapKey, item] = list[index] as [unknown, unknown];
      const key = pathKeyOf(mapKey, index);
      return [member(key, () => mapKey), member(key, () => item)];
    });
    const shown = [...items, ...cut];
    if (value instanceof Map) return { $map: shown };
    return value instanceof Set ? { $set: shown } : shown;
  }
}

function cutMark(count: number, unit: string, path: Path, next: number): string {
  return `… ${count} more ${unit}: ${formatPath([...path, `${next}:`])}`;
}

function listOf(value: unknown): ArrayLike<unknown> | undefined {
  if (value instanceof Map) return entriesOf(value);
  if (value instanceof Set) return entriesOf(value).map(([item]) => item);
  const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
  return isList ? (value as ArrayLike<unknown>) : undefined;
}

/** An object is shown by its own fields, which paths can write; its `toJSON()` may hide or rename them. */
function keysOf(value: Bag): string[] {
  const own = Object.keys(value);
  const derived = isFunction(peek(value, 'toJSON')) ? [JSON_KEY] : [];
  const inherited = value instanceof Error ? ['name', 'message'] : isPlain(value) ? [] : accessorsOf(value);
  const observed = [...(boxesOf(administrationOf(value))?.keys() ?? [])].filter(
    (key) => typeof key === 'string',
  );
  const others = [...observed, ...inherited, ...derived];
  return others.length === 0 ? own : [...new Set([...own, ...others])];
}

function isComputed(holder: Bag, key: string): boolean {
  const held: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
  return isRef(held) ? 'effect' in held : isMobx('ComputedValue', boxAt(holder, key));
}
