// Reads a probe's values. Its breakpoint calls this from its condition, so the page never pauses.
import { messageOf } from '../core/errors.ts';
import { fit } from '../values/fit.ts';
import { isObject, isRef } from '../values/kinds.ts';
import { ABSENT, childOf } from '../values/paths.ts';
import { dataOf, peek, unwrap } from '../values/peek.ts';
import { emit } from './channel.ts';
import { DataCopier } from './data-copy.ts';
import type { ProbePath, ProbePlan } from './types.ts';

/** Past this many characters of values, a probe only counts its hits. */
const MAX_CHARACTERS = 8_000_000;

/** Reads a variable in the paused frame's scope. A name stands for a global. */
type Variable = (() => unknown) | string;

interface Tally {
  count: number;
  characters: number;
  /** For each hit, the time and the copied operands. An operand that could not be read is `{failure}`. */
  operands: { now: number; values: ({ value: unknown } | { failure: string })[] }[];
}

/** By the probe's id. It is a plain object, as the host's side-effect-free evaluation reads it. */
export const tallies: Partial<Record<string, Tally>> = {};

export function noteHit(plan: ProbePlan, variables: Variable[]): void {
  const { id, maxTokens } = plan;
  const tally = (tallies[id] ??= { count: 0, characters: 0, operands: [] });
  if (++tally.count === plan.maxCount) emit({ type: 'enough', id });
  if (tally.count > plan.maxHits || tally.characters > MAX_CHARACTERS) return;

  const copier = new DataCopier();
  const operands = plan.operands.map((path) => {
    try {
      return { value: copier.copy(read(path, variables)) };
    } catch (error) {
      return { failure: explain(error) };
    }
  });
  tally.operands.push({ now: Date.now(), values: operands });
  const values = plan.shown.map(([place, path]): [number, unknown] => [
    place,
    show(() => read(path, variables), maxTokens),
  ]);
  tally.characters += emit({ type: 'hit', id, values });
}

/** Turns the outcomes of an expression, one for each hit, into JSON. */
export function showOutcomes(outcomes: Tally['operands'][number]['values'], maxTokens?: number): unknown[] {
  return outcomes.map((outcome) =>
    'failure' in outcome ? `[unknown: ${outcome.failure}]` : show(() => outcome.value, maxTokens),
  );
}

/** Returns how often each probe was hit in this document, and forgets its hits. */
export function takeCounts(ids: string[]): number[] {
  return ids.map((id) => {
    const count = tallies[id]?.count ?? 0;
    Reflect.deleteProperty(tallies, id);
    return count;
  });
}

function show(value: () => unknown, maxTokens?: number): unknown {
  try {
    const held = value();
    const [shown] = fit(maxTokens, (serializer) => [serializer.show(held)]);
    return shown === undefined ? '[undefined]' : shown;
  } catch (error) {
    return `[unknown: ${explain(error)}]`;
  }
}

function explain(error: unknown): string {
  const message = messageOf(error);
  if (!(error instanceof ReferenceError)) return message;
  return message.includes('not defined')
    ? 'this function does not use it, or it is not defined'
    : 'it has no value at this line';
}

function read({ variable, keys }: ProbePath, variables: Variable[]): unknown {
  const source = variables[variable] ?? '';
  let held = typeof source === 'string' ? peek(globalThis, source) : source();
  if (held === ABSENT) throw new ReferenceError('not defined');
  for (const { key, optional } of keys) {
    if (isRef(held) && key === 'value') {
      held = unwrap(held);
      continue;
    }
    const data = dataOf(held);
    if (data == null || data === ABSENT) {
      if (optional) return undefined;
      throw new TypeError(`${data === null ? 'null' : 'undefined'} has no "${key}"`);
    }
    const child = childOf(held, key);
    // The plain view of a collection lacks the collection's own fields, such as an Immutable List's size.
    held = child === ABSENT && isObject(held) ? peek(held, key) : child;
  }
  return held;
}
