import type { Steps } from '../../base/async/slices.ts';
import { isRecord, keysOf, largeValues, setMember, sizeOf, STEP_SIZE } from '../../base/json/json.ts';
import { itemSpot, memberSpot, type Spot } from './spots.ts';

/** What to put in place of the strings and numbers of a JSON value. */
export interface Change {
  text(text: string, spot: Spot): unknown;
  /** Used in place of `text` for a string that is too long to handle without a pause. */
  longText?(text: string, spot: Spot): Steps<unknown>;
  number?(value: number, spot: Spot): unknown;
  key?(key: string): string;
}

/**
 * Masking a value costs far more than parsing it, so less is done between two pauses than in a
 * parsing step.
 */
const STRETCH = STEP_SIZE / 8;

/** Applies a change to each string and number in a value. Only the parts that change are copied. */
export function mapLeaves(value: unknown, change: Change, spot: Spot): unknown {
  if (typeof value === 'string') return change.text(value, spot);
  if (typeof value === 'number') return change.number?.(value, spot) ?? value;
  if (Array.isArray(value)) {
    let copy: unknown[] | undefined;
    value.forEach((item: unknown, index) => {
      const changed = mapLeaves(item, change, itemSpot(spot, value, index));
      if (!Object.is(changed, item)) (copy ??= [...(value as unknown[])])[index] = changed;
    });
    return copy ?? value;
  }
  if (!isRecord(value)) return value;
  let copy: Record<string, unknown> | undefined;
  for (const key in value) {
    const member = value[key];
    const changed = mapLeaves(member, change, memberSpot(spot, value, key));
    const newKey = change.key?.(key) ?? key;
    if (Object.is(changed, member) && newKey === key) continue;
    copy ??= { ...value };
    if (newKey !== key) Reflect.deleteProperty(copy, key);
    setMember(copy, newKey, changed);
  }
  return copy ?? value;
}

/** As `mapLeaves`, with a pause after each stretch of a large value. */
export function* mapLeavesInSteps(value: unknown, change: Change, spot: Spot): Steps<unknown> {
  if (sizeOf(value, STRETCH) <= STRETCH) return mapLeaves(value, change, spot);
  if (typeof value === 'string') {
    return change.longText ? yield* change.longText(value, spot) : change.text(value, spot);
  }
  const container = value as Record<string, unknown>;
  const keys = Array.isArray(value) ? undefined : keysOf(container);
  const { length } = keys ?? (value as unknown[]);
  const members: unknown[] = [];
  const newKeys: string[] = [];
  let isChanged = false;
  for (let index = 0, done = 0; index < length; index++) {
    const key = keys?.[index];
    const member = container[key ?? index];
    const inner =
      key === undefined ? itemSpot(spot, value as unknown[], index) : memberSpot(spot, container, key);
    const size = sizeOf(member, STRETCH);
    if ((done += size + (key?.length ?? 1)) > STRETCH) {
      done = 0;
      yield;
    }
    const changed =
      size > STRETCH ? yield* mapLeavesInSteps(member, change, inner) : mapLeaves(member, change, inner);
    members.push(changed);
    if (key !== undefined) newKeys.push(change.key?.(key) ?? key);
    isChanged ||= !Object.is(changed, member) || newKeys[index] !== key;
  }
  if (!isChanged) return value;
  return keys ? yield* objectOf(newKeys, members) : members;
}

function* objectOf(keys: string[], members: unknown[]): Steps<object> {
  const object = {};
  for (const [index, key] of keys.entries()) {
    setMember(object, key, members[index]);
    if (index % 1000 === 999) yield;
  }
  if (keys.length > 2000) largeValues.set(object, { keys });
  return object;
}
