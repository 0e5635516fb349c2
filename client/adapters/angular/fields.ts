// Reads and writes the fields of a component or a service.
import type { Callable, Edit, Path } from '../../core/adapter.ts';
import { PageError } from '../../core/errors.ts';
import { type Bag, isFunction, isObject, lazyView } from '../../values/kinds.ts';
import { ABSENT, assignChild, childOf, formatPath, withValueAt } from '../../values/paths.ts';
import { peek } from '../../values/peek.ts';
import { proxies } from '../../values/proxies.ts';
import { isBox, isControl, isWritableSignal, setterOf, signalNodeOf, unbox } from './boxes.ts';
import { CONTEXT_KEY } from './runtime.ts';

export type FieldKind = 'state' | 'computed' | 'method' | 'injected' | 'plumbing';

/** The getters that a trace has put in the place of plain fields. */
export const standInGetters = new WeakSet<object>();

export function fieldOf(owner: object, name: string): unknown {
  const { get } = (Object.getOwnPropertyDescriptor(owner, name) ?? {}) as { get?: Callable };
  return get && standInGetters.has(get) ? get() : peek(owner, name);
}

export function fieldsOf(owner: object, kind: FieldKind): string[] {
  return Object.keys(owner).filter((name) => name !== CONTEXT_KEY && kindOf(fieldOf(owner, name)) === kind);
}

export function viewOf(owner: object, names: string[]): Bag {
  return lazyView(names, (name) => unbox(fieldOf(owner, name)));
}

function kindOf(value: unknown): FieldKind {
  const node = signalNodeOf(value);
  if (node) return node.computation && !isWritableSignal(value) ? 'computed' : 'state';
  // A signal form is a proxy, whose data is in the signal that it was made from.
  if (isFunction(value)) return proxies.has(value) ? 'plumbing' : 'method';
  if (!isObject(value) || isBox(value)) return 'state';
  const type = peek(value, 'constructor');
  if (isFunction(type) && 'ɵprov' in type) return 'injected';
  // Streams, subscriptions, effects, and references to views or injectors hold none of the app's data.
  const isHandle = [
    '_subscribe',
    '_finalizers',
    '_lView',
    '_declarationLView',
    '_hostLView',
    'nativeElement',
  ].some((key) => peek(value, key) !== ABSENT);
  const isEffect = Object.getOwnPropertySymbols(value).some(({ description }) => description === 'SIGNAL');
  return isHandle || isEffect || (isFunction(type) && 'ɵfac' in type) ? 'plumbing' : 'state';
}

/** The last box on a path, which is the one that must hear of a write, with the keys that lead on from it. */
function lastBoxOn(owner: object, [name = '', ...rest]: Path): { box: unknown; keys: Path } | undefined {
  let held = fieldOf(owner, name);
  let found = isBox(held) ? { box: held, keys: rest } : undefined;
  for (const [depth, key] of rest.entries()) {
    held = childOf(held, key);
    if (isBox(held)) found = { box: held, keys: rest.slice(depth + 1) };
  }
  return found;
}

export function checkField(owner: object, path: Path): void {
  const [name = ''] = path;
  const { box, keys } = lastBoxOn(owner, path) ?? {};
  const refuse = (cause: string, hint: string): never => {
    throw new PageError('UNSUPPORTED', `"${formatPath(path)}" ${cause}.`, hint);
  };
  if (!Object.hasOwn(owner, name)) refuse('is not a field', 'Write a field that the class declares.');
  if (isControl(box)) {
    if (keys?.[0] !== 'value') refuse('follows from the value of a form', `Write "${name}.value".`);
  } else if (box && !setterOf(box)) refuse('is read-only or computed', 'Write the state that it comes from.');
}

export function writeField(owner: object, { path, value }: Edit): void {
  const [name = '', ...rest] = path;
  const { box, keys = [] } = lastBoxOn(owner, path) ?? {};
  if (isControl(box)) (box.patchValue as Callable)(withValueAt(box.value, keys.slice(1), value));
  else if (box) setterOf(box)?.(withValueAt(unbox(box), keys, value));
  else assignChild(owner, name, withValueAt(fieldOf(owner, name), rest, value));
}
