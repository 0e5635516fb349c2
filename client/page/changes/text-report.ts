import { parentOf, shorten } from '../tree.ts';
import type { TextChange } from '../types.ts';
import { type Layer, layersIn } from './layers.ts';
import { keyOf, type Line, textIn } from './lines.ts';
import { diffLists, type ListChanges } from './lists.ts';
import { type Entries, MAX_LINE_LENGTH } from './report.ts';
import { type Edit, labelLine, type TextDiff, type Views, without } from './text-diff.ts';

/** Toasts, validation messages and the like, by their roles or by the classes that libraries give them. */
export const MESSAGES =
  '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output, [class*=error i], [class*=toast i], [class*=destructive], [class*=invalid-feedback]';
const HEADINGS = 'h1, h2, h3, [role=heading]';
/** Only this many lines are ranked, since ranking one asks for its layout. */
const MAX_RANKED = 150;
const CONTEXT_LENGTH = 40;

const each = <Item, Entry>(items: Item[], make: (item: Item) => Entry): (() => Entry)[] =>
  items.map((item) => () => make(item));

const textOf = ({ text }: Line): string => text;

interface Lines {
  added: Line[];
  removed: Line[];
  changed: Edit[];
}

/** Turns a diff into the entries of a report. A brief one leads with messages, and sums up lists and layers. */
export function describeText(diff: TextDiff, views: Views, isBrief: boolean): Entries {
  const lists = diffLists(diff, views);
  const [came, went] = [layersIn(diff.entered, views.present), layersIn(diff.left, views.past)];
  const all = linesOf(diff);
  const { added, removed, changed } = isBrief ? condense(all, lists, went) : all;
  const labelsOf = (layers: Layer[], others: Layer[]): string[] =>
    layers.map(({ label }) => label).filter((label) => !others.some((other) => other.label === label));
  const withContext = (edit: Edit): TextChange => ({
    ...excerpt(edit),
    in: isBrief ? contextOf(edit, lists, views) : undefined,
  });
  return {
    opened: each(labelsOf(came, went), String),
    closed: each(labelsOf(went, came), String),
    added: each(added, textOf),
    changed: each(changed, withContext),
    moved: each(lists.moved, String),
    rows: each(lists.rows, (rows) => rows),
    removed: each(removed, textOf),
  };
}

/** For a change that has no text of its own: icons and images that came or went, or text that was drawn again. */
export function describeWordless({ entered, left }: TextDiff): Entries {
  const labelled = (blocks: typeof entered): Line[] =>
    blocks
      .filter(({ lines }) => lines.length === 0)
      .slice(0, MAX_RANKED)
      .map(labelLine);
  const [came, went] = [labelled(entered), labelled(left)];
  const [added, removed] = [without(came, went), without(went, came)];
  if (added.length + removed.length > 0)
    return { added: each(added, textOf), removed: each(removed, textOf) };

  const [now, before] = [entered, left].map((blocks) => blocks.flatMap(({ lines }) => lines).map(textOf));
  const texts = [...(now ?? []), ...came.map(textOf)].join(', ');
  const verb = keyOf(String(now)) === keyOf(String(before)) ? 'Drawn again' : 'Reordered';
  return texts ? { states: [() => `${verb}: ${texts}`] } : {};
}

function linesOf({ entered, left, edits }: TextDiff): Lines {
  const came = [...entered.flatMap(({ lines }) => lines), ...edits.filter(({ from }) => !from)];
  const emptied = edits.flatMap(({ element, from, text }) => (text ? [] : { element, text: from }));
  const went = [...left.flatMap(({ lines }) => lines), ...emptied];
  return {
    added: without(came, went),
    removed: without(went, came),
    changed: edits.filter(({ from, text }) => from && text),
  };
}

function condense({ added, removed, changed }: Lines, lists: ListChanges, closed: Layer[]): Lines {
  const isOutsideLists = (line: Line): boolean => !lists.covers(line, 'present');
  const isInClosed = (line: Line): boolean => closed.some(({ element }) => element.contains(line.element));
  const lines = {
    added: rank(added.filter(isOutsideLists)),
    changed: rank(changed.filter(isOutsideLists)),
    removed: removed.filter((line) => !lists.covers(line, 'past') && !isInClosed(line)),
  };
  // Text that only a screen reader gets is told if nothing else happened.
  const seen = {
    added: lines.added.filter(({ isClipped }) => !isClipped),
    changed: lines.changed.filter(({ isClipped }) => !isClipped),
    removed: lines.removed.filter(({ element }, at) => at > MAX_RANKED || !isClipped(element)),
  };
  const count = [seen.added, seen.changed, seen.removed, lists.rows, lists.moved, closed].flat().length;
  return count > 0 ? seen : lines;
}

/** Messages come first, then headings, then the rest in the order of the page. */
export function rank<Item extends Line>(lines: Item[]): (Item & { isClipped?: boolean })[] {
  const ranked = lines.slice(0, MAX_RANKED).map((line) => ({
    ...line,
    isClipped: isClipped(line.element),
    rank: line.element.closest(MESSAGES) ? 0 : line.element.closest(HEADINGS) ? 1 : 2,
  }));
  const inPageOrder = (first: Line, second: Line): number =>
    first.element.compareDocumentPosition(second.element) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
  ranked.sort(
    (first, second) =>
      first.rank - second.rank || (first.element === second.element ? 0 : inPageOrder(first, second)),
  );
  return [...ranked, ...lines.slice(MAX_RANKED)];
}

/** Text for screen readers is in a box of one pixel. */
function isClipped(element: Element): boolean {
  if (!element.isConnected)
    return element.closest('.sr-only, .visually-hidden, [aria-live][aria-atomic]') !== null;
  return [element, parentOf(element)].some((box) => {
    const { offsetWidth, offsetHeight } = (box ?? {}) as Partial<HTMLElement>;
    return offsetWidth === 1 && offsetHeight === 1;
  });
}

/** A cell means little without its row, and a bare number without the words beside it. */
function contextOf({ element, text }: Edit, lists: ListChanges, { present }: Views): string | undefined {
  const place = lists.rowAround(element);
  const isBare = !/\p{L}/u.test(text) && element.parentElement !== document.body;
  const around = place?.isDeclared ? place.row : isBare ? element.parentElement : undefined;
  const context = around ? textIn(around, present, 3) : '';
  const isTelling =
    context.length > text.length && (place?.isDeclared === true || context.length < CONTEXT_LENGTH);
  return isTelling ? shorten(context, CONTEXT_LENGTH) : undefined;
}

/** Of long texts, the part from shortly before their first difference. */
function excerpt({ from, text: to }: Edit): TextChange {
  let same = 0;
  while (same < to.length && from[same] === to[same]) same++;
  const cut = (text: string): string =>
    shorten(same > MAX_LINE_LENGTH / 2 ? `…${text.slice(same - 30)}` : text, MAX_LINE_LENGTH);
  return { from: cut(from), to: cut(to) };
}
