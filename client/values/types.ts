import type { Callable } from '../core/adapter.ts';

export type Bag = Record<string, unknown>;

export function isObject(value: unknown): value is Bag {
  return typeof value === 'object' && value !== null;
}

export function isFunction(value: unknown): value is Callable {
  return typeof value === 'function';
}

/** A function's own text. `String(code)` would call a `toString` that the app may have put there. */
export function sourceText(code: unknown): string {
  return isFunction(code) ? Function.prototype.toString.call(code) : '';
}

/** Stands for a key that does not exist, which is not the same as one that holds undefined. */
export const ABSENT = Symbol('absent');

/** Stands for a value that only running the app's code could give. */
export class Unknown {
  readonly kind: string;
  /** Runs that code, which a write may do and a read may not. */
  readonly run?: () => unknown;
  /** What the code gave when the app last ran it. */
  readonly last?: unknown;

  constructor(kind: string, run?: () => unknown, last?: unknown) {
    this.kind = kind;
    this.run = run;
    this.last = last;
  }
}
