import { messageOf, PageError } from '../core/errors.ts';
import { isPlain } from './kinds.ts';

const CUT_MARK = /… \d+ more (items|keys|characters): \S*\d:$|^\[\w+, \d+ (items|keys): .*\]$/;

const UNKNOWN_MARK = /^\[(?:getter|computed|toJSON|Proxy|lazy Seq), not run\]$/;

const TAGS: Record<string, (content: never) => unknown> = {
  $bigint: BigInt,
  $number: Number,
  $undefined: () => undefined,
  $set: (items: unknown[]) => new Set(items.map(revive)),
  $map: (entries: unknown[][]) => new Map(entries.map(([key, value]) => [revive(key), revive(value)])),
  $date(text: string) {
    const date = new Date(text);
    if (Number.isNaN(date.getTime())) throw new RangeError(`"${text}" is not a date`);
    return date;
  },
};

/** Converts an agent's JSON to a value, by reversing the serializer's tags such as `$date`. */
export function revive(json: unknown): unknown {
  if (typeof json === 'string' && CUT_MARK.test(json)) {
    const hint = 'Writing it would lose what was cut. Write the one path that should change.';
    throw new PageError('INVALID_ARGUMENT', 'The value holds the mark of a cut reply.', hint);
  }
  if (typeof json === 'string' ? UNKNOWN_MARK.test(json) : isPlain(json) && '$stale' in json) {
    const hint = 'Leave that value out, or write the one path that should change.';
    throw new PageError('INVALID_ARGUMENT', 'The value holds the mark of something that was not read.', hint);
  }
  if (Array.isArray(json)) return json.map(revive);
  if (!isPlain(json)) return json;
  const entries = Object.entries(json);
  const [tag = '', content] = entries[0] ?? [];
  const make = entries.length === 1 && Object.hasOwn(TAGS, tag) ? TAGS[tag] : undefined;
  if (!make) return Object.fromEntries(entries.map(([key, value]) => [key, revive(value)]));
  try {
    return make(content as never);
  } catch (error) {
    const hint = 'Write it in the form in which it is read.';
    throw new PageError('INVALID_ARGUMENT', `Bad ${tag} value: ${messageOf(error)}.`, hint);
  }
}
