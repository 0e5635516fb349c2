import { createHash } from 'node:crypto';

/** The same seed gives the same choices, so that a failure can be repeated. */
export function seededRandom(seed: number) {
  let draws = 0;
  const below = (limit: number) =>
    createHash('md5').update(`${seed} ${draws++}`).digest().readUInt32BE() % limit;
  return { below, pick: <Item>(items: readonly Item[]) => items[below(items.length)] as Item };
}
