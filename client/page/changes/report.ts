import { shorten } from '../tree.ts';
import type { DomEffects } from '../types.ts';

export const MAX_LINE_LENGTH = 200;
const FULL_ENTRIES = 12;
/** In characters. With requests and state beside it, a reply then stays under about 500 tokens. */
const BRIEF_ROOM = 650;
/** This much of it is kept for the summary of a list, so that the lines before that cannot take it all. */
const ROWS_ROOM = 250;

type Part = Exclude<keyof DomEffects, 'more' | 'focus'>;
type EntryOf<Name extends Part> = NonNullable<DomEffects[Name]>[number];

/** An entry is made only if it may be shown, as naming an element is costly and there may be thousands. */
export type Entries = { [Name in Part]?: (() => EntryOf<Name>)[] };

export const lazily = <Item, Entry>(items: Item[], make: (item: Item) => Entry): (() => Entry)[] =>
  items.map((item) => () => make(item));

export const hasEntries = (entries: Entries): boolean =>
  Object.values<unknown[] | undefined>(entries).some((part) => part?.length);

/** The parts in the order in which they are shown and given room, with the most that each may take. */
const SHARES: [Part, number][] = [
  ['opened', 120],
  ['closed', 80],
  ['added', 280],
  ['changed', 300],
  ['moved', 200],
  ['rows', 420],
  ['states', 220],
  ['removed', 100],
];

/** Keeps the first entries of each part, and counts the others. The first of a part is always kept. */
export function fitReport(entries: Entries, isBrief: boolean): DomEffects {
  const report: Partial<Record<Part, unknown[]>> = {};
  const omitted: string[] = [];
  let room = BRIEF_ROOM - (entries.rows?.length ? ROWS_ROOM : 0);
  for (const [part, share] of SHARES) {
    const all = entries[part] ?? [];
    const kept: unknown[] = [];
    if (part === 'rows' && all.length > 0) room += ROWS_ROOM;
    let left = Math.min(share, room);
    for (const make of all) {
      if (kept.length === FULL_ENTRIES * (isBrief ? 2 : 1)) break;
      const made = make();
      const entry = typeof made === 'string' ? shorten(made, MAX_LINE_LENGTH) : made;
      const size = JSON.stringify(entry).length + 2;
      if (isBrief && size > left && kept.length > 0) break;
      kept.push(entry);
      [left, room] = [left - size, room - size];
    }
    if (kept.length > 0) report[part] = kept;
    if (kept.length < all.length) omitted.push(`${all.length - kept.length} more ${part}`);
  }
  const more = omitted.length > 0 ? `${omitted.join(', ')}. take_snapshot shows the page.` : undefined;
  return { ...(report as DomEffects), ...(more && { more }) };
}
