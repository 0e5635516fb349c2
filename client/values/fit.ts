import { PageError } from '../core/errors.ts';
import { isPlain } from './kinds.ts';
import { type Limits, Overflow, Serializer } from './serialize.ts';

const level = (depth: number, items: number, text: number): Limits => ({ depth, items, text });

const WHOLE = level(200, Infinity, Infinity);
const TIGHTEST = level(0, 3, 20);
const LEVELS = [
  WHOLE,
  level(20, 5000, 20_000),
  level(12, 500, 4000),
  level(8, 100, 1000),
  level(6, 50, 500),
  level(5, 25, 300),
  level(4, 15, 200),
  level(4, 8, 200),
  level(3, 8, 120),
  level(2, 8, 100),
  level(1, 8, 60),
  level(1, 3, 30),
];
const BRIEF = level(3, 6, 120);
const MAX_CHARACTERS = 32_000_000;
const MAX_CHARACTERS_PER_TOKEN = 10;

/**
 * Overestimates, so that the host does not have to cut the reply again and lose the paths of the
 * cuts.
 */
export function tokensOf(value: unknown): number {
  const pieces = JSON.stringify(value).match(/[A-Z]?[a-z]{1,7}|[A-Z]{1,2}|\d{1,3}|[!-/:-@[-`{-~]{1,3}|\S/g);
  return Math.ceil((pieces?.length ?? 0) * 1.05);
}

/**
 * Builds a reply that fits in `maxTokens`. Without a limit, as for a program, it returns everything
 * or throws.
 */
export function fit<Reply>(maxTokens: number | undefined, build: (serializer: Serializer) => Reply): Reply {
  if (maxTokens !== undefined) return shrinkToFit(maxTokens, build);
  try {
    return build(new Serializer(WHOLE, MAX_CHARACTERS));
  } catch (error) {
    if (!(error instanceof Overflow)) throw error;
    throw new PageError(
      'TOO_LARGE',
      `The value is over ${MAX_CHARACTERS} characters long, or over ${WHOLE.depth} levels deep.`,
      'Read it in parts, by a path such as rows.0:10000, or with limit and returnProperties.',
    );
  }
}

/** Builds a reply with ever tighter limits until it fits. */
function shrinkToFit<Reply>(
  maxTokens: number | undefined,
  build: (serializer: Serializer) => Reply,
  storedOnly = false,
): Reply {
  const room = Math.min((maxTokens ?? Infinity) * MAX_CHARACTERS_PER_TOKEN, MAX_CHARACTERS);
  for (const limits of LEVELS) {
    try {
      const reply = build(new Serializer({ ...limits, storedOnly }, room));
      if (maxTokens === undefined || tokensOf(reply) <= maxTokens) return reply;
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
    }
  }
  return build(new Serializer(TIGHTEST));
}

/** Returns a short preview of a value. */
export function brief(value: unknown, path?: readonly string[]): unknown {
  return new Serializer(BRIEF).show(value, path);
}

/** Returns the same text for structurally equal values, whatever the order of their keys. */
export function fingerprint(value: unknown): string {
  return JSON.stringify([shrinkToFit(undefined, (serializer) => serializer.show(value), true)], sortKeys);
}

function sortKeys(_: string, value: unknown): unknown {
  return isPlain(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;
}
