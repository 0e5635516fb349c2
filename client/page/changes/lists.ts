import { nameOf, roleOf } from '../aria.ts';
import { HEADINGS, lineageOf, shorten, squash } from '../tree.ts';
import type { RowsEffect } from '../types.ts';
import { keyOf, type Line, textIn } from './lines.ts';
import { type RowPlace, Rows } from './rows.ts';
import { type TextDiff, type Views, without } from './text-diff.ts';

/** Up to this many changed rows are always told one by one, and beyond `MANY_ROWS` never. */
const FEW_ROWS = 3;
const MANY_ROWS = 12;
const MAX_LISTED_LENGTH = 200;
const ROW_LENGTH = 90;
const NAME_LENGTH = 50;
const LABEL_DEPTH = 5;

export interface ListChanges {
  rows: RowsEffect[];
  moved: string[];
  /** Whether one of the above already tells of a line that is on the page now, or of one that was. */
  covers: (line: Line, when: keyof Views) => boolean;
  rowAround: (element: Element) => RowPlace | undefined;
}

interface Touched {
  rows: Set<Element>;
  isDeclared: boolean;
}

const quoted = (text: string): string => JSON.stringify(shorten(text, NAME_LENGTH));

/** Tells which rows moved, and sums up each list in which many rows changed. */
export function diffLists(diff: TextDiff, views: Views): ListChanges {
  const finders = { past: new Rows(views.past), present: new Rows(views.present) };
  const touched = { past: new Map<Element, Touched>(), present: new Map<Element, Touched>() };
  const touch = (element: Element, when: keyof Views): void => {
    const place = finders[when].placeOf(element);
    if (!place) return;
    // A list that has stayed is kept under one entry, whichever side its change is on.
    const lists = touched[diff.isStable(place.list) ? 'present' : when];
    const entry = lists.get(place.list) ?? { rows: new Set(), isDeclared: place.isDeclared };
    entry.rows.add(place.row);
    lists.set(place.list, entry);
  };
  for (const { lines } of diff.entered) for (const { element } of lines) touch(element, 'present');
  for (const { lines } of diff.left) for (const { element } of lines) touch(element, 'past');
  for (const { element } of diff.edits) touch(element, 'present');

  const rows: RowsEffect[] = [];
  const moved = movesBetweenLists(diff, views, finders.present);
  const covered = new Set<Element>();
  const textsOf = (list: Element | undefined, when: keyof Views): string[] =>
    (list ? finders[when].of(list) : []).map((row) => textIn(row, views[when])).filter(Boolean);
  const predecessors = pairRedrawn([...touched.present.keys()], [...touched.past.keys()], diff);

  const reordered = new Set(diff.reordered);
  for (const list of new Set([...reordered, ...touched.present.keys()])) {
    const entry = touched.present.get(list);
    if (entry?.rows.size === 1 && !reordered.has(list)) continue;
    const predecessor = diff.isStable(list) ? list : predecessors.get(list);
    const [before, after] = [textsOf(predecessor, 'past'), textsOf(list, 'present')];
    let change = compare(before, after);
    // A new list that shares no row with the one that left is another list.
    const isOther =
      predecessor !== list && change.kind === 'replaced' && change.fresh.length === after.length;
    if (isOther) change = compare([], after);
    if (change.kind === 'one moved') moved.push(`${change.text}${inList(list)}`);
    else if (change.kind === 'reordered' || (change.kind === 'replaced' && isBulky(change, entry, list))) {
      rows.push(summarize(list, after, change));
    } else continue;
    covered.add(list).add(predecessor ?? list);
  }
  return {
    rows,
    moved,
    covers: ({ element }, when) => covered.has(finders[when].placeOf(element)?.list ?? element),
    rowAround: (element) => finders.present.placeOf(element),
  };
}

interface Replaced {
  kind: 'replaced' | 'reordered';
  fresh: string[];
  gone: string[];
  /** The index of the first row to show. */
  at: number;
}

function compare(
  before: string[],
  after: string[],
): Replaced | { kind: 'one moved'; text: string } | { kind: 'same' } {
  const [old, now] = [before.map(keyOf), after.map(keyOf)];
  const start = now.findIndex((key, at) => key !== old[at]);
  if (start < 0 && old.length === now.length) return { kind: 'same' };
  const [oldRows, newRows] = [before.map((text) => ({ text })), after.map((text) => ({ text }))];
  const fresh = without(newRows, oldRows).map(({ text }) => text);
  const gone = without(oldRows, newRows).map(({ text }) => text);
  if (fresh.length + gone.length > 0)
    return { kind: 'replaced', fresh, gone, at: fresh.length > 0 ? start : 0 };

  const end = now.findLastIndex((key, at) => key !== old[at]);
  const isShifted = (by: number): boolean =>
    now
      .slice(start + Number(by < 0), end + Number(by < 0))
      .every((key, at) => key === old[start + at + Number(by > 0)]);
  const [from, to] = isShifted(1) ? [start, end] : isShifted(-1) ? [end, start] : [];
  if (from === undefined || to === undefined) return { kind: 'reordered', fresh, gone, at: start };
  return { kind: 'one moved', text: `${quoted(before[from] ?? '')} from place ${from + 1} to ${to + 1}` };
}

function isBulky({ fresh, gone }: Replaced, entry: Touched | undefined, list: Element): boolean {
  // Of a list of options that is being filtered, those that are left matter more than those that went.
  if (list.role === 'listbox' && gone.length > 1) return true;
  const most = fresh.length > gone.length ? fresh : gone;
  // A few plain siblings are more often the sections of a page than the rows of a list.
  const isList = entry?.isDeclared === true || Boolean(list.firstElementChild?.className);
  return (
    most.length > MANY_ROWS || (isList && most.length > FEW_ROWS && most.join().length > MAX_LISTED_LENGTH)
  );
}

function summarize(list: Element, after: string[], { kind, fresh, gone, at }: Replaced): RowsEffect {
  const first = after.slice(at, at + FEW_ROWS - 1);
  const counts = [fresh.length && `${fresh.length} new`, gone.length && `${gone.length} gone`];
  return {
    in: labelOfList(list),
    count: after.length,
    change: kind === 'reordered' ? kind : counts.filter(Boolean).join(', '),
    from: at > 0 ? at + 1 : undefined,
    first: first.map((text) => shorten(text, ROW_LENGTH)),
    last: at + first.length < after.length ? shorten(after.at(-1) ?? '', ROW_LENGTH) : undefined,
  };
}

/** A page that draws its lists afresh gives them new elements, which are matched by their order. */
function pairRedrawn(lists: Element[], gone: Element[], { isStable }: TextDiff): Map<Element, Element> {
  const fresh = lists.filter((list) => !isStable(list));
  const isSameKind = (list: Element, at: number): boolean =>
    list.localName === gone[at]?.localName && list.className === gone[at].className;
  const isRedrawn = fresh.length === gone.length && fresh.every(isSameKind);
  return new Map(isRedrawn ? fresh.map((list, at) => [list, gone[at] as Element]) : []);
}

function movesBetweenLists({ entered, left }: TextDiff, { past, present }: Views, rows: Rows): string[] {
  const textOf = (lines: Line[]): string => lines.map(({ text }) => text).join(' ');
  const origins = new Map(left.map(({ root, lines }) => [keyOf(textOf(lines)), past.parentOf(root)]));
  // Many rows may move into one list, so each list is numbered and labelled only once.
  const targets = new Map<Element, { places: Map<Element, number>; label: string }>();
  return entered.flatMap(({ root, lines }) => {
    const [origin, list] = [origins.get(keyOf(textOf(lines))), present.parentOf(root)];
    if (lines.length === 0 || !origin || !list || origin === list) return [];
    const target = targets.get(list) ?? {
      places: new Map(rows.of(list).map((row, index) => [row, index + 1])),
      label: inList(list),
    };
    targets.set(list, target);
    return `${quoted(textOf(lines))} to place ${target.places.get(root) ?? 0}${target.label}`;
  });
}

function inList(list: Element): string {
  const label = labelOfList(list);
  return label.includes('"') ? ` in ${label}` : '';
}

/** Such as `table "Orders"`. A list with no name of its own takes that of the heading before it. */
function labelOfList(list: Element): string {
  const lineage = lineageOf(list).slice(0, LABEL_DEPTH);
  const own = list.matches('tbody, [role=rowgroup]') ? (list.parentElement ?? list) : list;
  const role = roleOf(own).replace('generic', 'list');
  for (const step of lineage) {
    const isNamed = step.matches('[aria-label], [aria-labelledby]') || (step as HTMLTableElement).caption;
    const before = step.previousElementSibling;
    const heading = before?.matches('header') ? before.querySelector(HEADINGS) : before?.closest(HEADINGS);
    const name = isNamed ? nameOf(step) : heading && squash(heading.textContent);
    if (name) return `${role} ${quoted(name)}`;
  }
  return role;
}
