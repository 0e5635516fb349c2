// The parts of `svelte/internal/client` that the adapter relies on. Svelte does not promise that they stay.
import type { Callable } from '../../core/adapter.ts';

export interface Signal {
  /** The flags. */
  f: number;
  /** The value. */
  v: unknown;
  reactions: unknown[] | null;
}

export interface Effect {
  f: number;
  parent: Effect | null;
  nodes: { start: Node; end: Node | null } | null;
}

/** Svelte's object for one instance of a component. */
export interface Context {
  /** The parent. */
  p: Context | null;
  /** Whether the component's function has returned. */
  i: boolean;
}

export interface CallSite {
  type: string;
  file: string;
  line: number;
  parent: CallSite | null;
}

/** What a development build leaves on each element. */
export type Marked = Element & {
  __svelte_meta?: {
    loc?: { file: string; line: number };
    parent: CallSite | null;
    component?: Context | null;
  } | null;
};

type Listen = (event: string, target: EventTarget, handler: unknown, ...options: unknown[]) => unknown;

type Write = (signal: Signal, ...rest: unknown[]) => unknown;

export interface Wrappers {
  add_svelte_meta: (
    render: Callable,
    type: string,
    author: object,
    line: number,
    ...rest: unknown[]
  ) => unknown;
  delegated: Listen;
  event: Listen;
  get: (signal: Signal) => unknown;
  prop: (props: object, key: string, flags: number, fallback?: unknown) => unknown;
  set: Write;
  update: Write;
  update_pre: Write;
  push: (props: object, runes?: boolean, code?: object) => void;
  tag: (signal: Signal, label: string) => Signal;
  tag_proxy: (value: unknown, label: string) => unknown;
}

export interface Runtime extends Wrappers {
  readonly FILENAME: symbol;
  readonly active_effect: Effect | null;
  derived(compute: () => unknown): { ctx: Context | null };
  untrack(read: () => unknown): unknown;
}

export const Flag = { Derived: 1 << 1, Dirty: 1 << 11, MaybeDirty: 1 << 12, Destroyed: 1 << 14 };

export const PropFlag = { Updated: 1 << 2, LazyFallback: 1 << 4 };

/** `src/lib/Cart.svelte` is `Cart`, and `cart.svelte.js` is `cart`. */
export function nameOfFile(file: string): string {
  return file.slice(file.lastIndexOf('/') + 1).replace(/\.svelte(\.[jt]s)?$/, '');
}

export function isKitFile(file: string): boolean {
  return /\.svelte-kit\/|@sveltejs\/kit\//.test(file);
}
