// Reads and writes the state that a component or a module declares.
import type { Edit, Path } from '../../core/adapter.ts';
import { listed, PageError } from '../../core/errors.ts';
import { canRefill, refill } from '../../values/edits.ts';
import { type Bag, freeName, isObject, isPlain } from '../../values/kinds.ts';
import { ABSENT, assignChild, liveChildOf, shallowCopy } from '../../values/paths.ts';
import { hooked, type Scope, type Variable } from './hook.ts';
import { Flag, nameOfFile } from './runtime.ts';
import {
  createSnapshotter,
  descriptorOf,
  isStateProxy,
  originalOf,
  signalsIn,
  valueOfSignal,
} from './values.ts';

const named = new WeakMap<Scope, Map<string, Variable>>();

function isDerived(variable: Variable): boolean {
  return 'signal' in variable && (variable.signal.f & Flag.Derived) !== 0;
}

export function valueOf(variable: Variable): unknown {
  return 'signal' in variable ? valueOfSignal(variable.signal) : variable.proxy;
}

/**
 * The scope's variables by name. A class's fields are among them only if no variable leads to their instance, as
 * after `const cart = new Cart()`.
 */
export function variablesOf(scope: Scope): Map<string, Variable> {
  const known = named.get(scope);
  if (known) return known;
  const { declared, fields } = scope;
  const held = signalsIn(
    fields.length > 0 ? [...declared, ...fields].map(([, variable]) => valueOf(variable)) : [],
  );
  const variables = new Map<string, Variable>();
  for (const [name, variable] of [
    ...declared,
    ...fields.filter(([, field]) => !('signal' in field && held.has(field.signal))),
  ])
    variables.set(
      freeName(name, (candidate) => variables.has(candidate)),
      variable,
    );
  named.set(scope, variables);
  return variables;
}

export function namesIn(scope: Scope, section: 'state' | 'computed'): string[] {
  return [...variablesOf(scope)].flatMap(([name, variable]) =>
    isDerived(variable) === (section === 'computed') ? name : [],
  );
}

/** A copy of all the scope's state, which later writes leave as it is. */
export function snapshotOf(scope: Scope, copy = createSnapshotter()): Bag {
  const state = [...variablesOf(scope)].filter(([, variable]) => !isDerived(variable));
  return Object.fromEntries(state.map(([name, variable]) => [name, copy(valueOf(variable))]));
}

/** Returns the variable that a path starts with, and throws if the value cannot be written there. */
export function writableAt(scope: Scope, [name = '', ...rest]: Path, value: unknown): Variable {
  const variable = variablesOf(scope).get(name);
  const subject = `${name} of ${nameOfFile(scope.file)}`;
  if (!variable) {
    const hint = `It has: ${listed(namesIn(scope, 'state'))}. Svelte compiles a $state that is never changed to a constant.`;
    throw new PageError('NOT_FOUND', `There is no state ${subject}.`, hint);
  }
  if (isDerived(variable))
    throw new PageError('UNSUPPORTED', `${subject} is derived.`, 'Write the state that it is derived from.');
  if (
    'proxy' in variable &&
    rest.length === 0 &&
    !(isStateProxy(variable.proxy) && canRefill(variable.proxy as object, value))
  ) {
    const hint = 'Write one of its members, or a value of the kind that it holds.';
    throw new PageError(
      'UNSUPPORTED',
      `The app never assigns to ${subject}, so it cannot be replaced.`,
      hint,
    );
  }
  return variable;
}

export function writeVariable(scope: Scope, { path, value }: Edit): void {
  const variable = writableAt(scope, path, value);
  const held = valueOf(variable);
  const rest = path.slice(1);
  const next = rest.length > 0 ? withWrite(held, rest, originalOf(value)) : originalOf(value);
  if ('signal' in variable) {
    // Only `$state.raw`, and a variable in a component without runes, hold plain data that is not a proxy.
    const isRaw = (isPlain(held) || Array.isArray(held)) && !isStateProxy(held);
    if (rest.length === 0 || next !== held) hooked.runtime?.set(variable.signal, next, !isRaw);
  } else if (rest.length === 0) {
    const members = shallowCopy(value) as Bag;
    for (const key of Object.keys(members)) members[key] = originalOf(members[key]);
    refill(held as object, members);
  }
}

/** Writes in place where Svelte would notice it, and otherwise returns a changed copy for the holder above. */
function withWrite(holder: unknown, [key = '', ...rest]: Path, value: unknown): unknown {
  const child = liveChildOf(holder, key);
  const next = rest.length > 0 ? withWrite(child, rest, value) : value;
  if (rest.length > 0 && next === child) return holder;
  const isData =
    isPlain(holder) ||
    Array.isArray(holder) ||
    (isObject(holder) && Object.getPrototypeOf(holder) === Map.prototype);
  const staysInPlace =
    !isData || isStateProxy(holder) || (next !== ABSENT && descriptorOf(holder as object, key)?.set);
  const changed = staysInPlace ? holder : shallowCopy(holder);
  assignChild(changed, key, next);
  return changed;
}
