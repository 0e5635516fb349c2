import { parentOf, shorten } from '../tree.ts';
import type { TextChange } from '../types.ts';
import { type Layer, layersIn } from './layers.ts';
import { isClipped, keyOf, type Line, textIn } from './lines.ts';
import { diffLists, type ListChanges } from './lists.ts';
import { type Entries, lazily, MAX_LINE_LENGTH } from './report.ts';
import { type Block, type Edit, labelLine, type TextDiff, type Views, without } from './text-diff.ts';

/** Toasts, validation messages and the like, by their roles or by the classes that libraries give them. */
const MESSAGES =
  '[role=alert], [role=status], [aria-live=polite], [aria-live=assertive], output, [class*=error i], [class*=toast i], p[class*=destructive], [class*=invalid-feedback]';
const MAIN_HEADINGS = 'h1, h2, h3, [role=heading]';
/** Only this many lines are ranked, since ranking one asks for its layout. */
const MAX_RANKED = 150;
const CONTEXT_LENGTH = 40;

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
  const only = (layers: Layer[], others: Layer[]): Layer[] =>
    layers.filter(({ label }) => !others.some((other) => other.label === label));
  const [opened, closed] = [only(came, went), only(went, came)];
  const all = linesOf(diff, opened, closed);
  const { added, removed, changed } = isBrief ? condense(all, lists, closed, views) : all;
  const withContext = (edit: Edit): TextChange => ({
    ...excerpt(edit),
    in: isBrief ? contextOf(edit, lists, views) : undefined,
  });
  return {
    opened: lazily(opened, ({ label }) => label),
    closed: lazily(closed, ({ label }) => label),
    added: lazily(added, textOf),
    changed: lazily(changed, withContext),
    moved: lazily(lists.moved, String),
    rows: lazily(lists.rows, (rows) => rows),
    removed: lazily(removed, textOf),
  };
}

/** For a change that has no text of its own: icons and images that came or went, or text that was drawn again. */
export function describeWordless({ entered, left }: TextDiff, namedOnly: boolean): Entries {
  const labelled = (blocks: Block[]): Line[] =>
    blocks
      .filter(({ lines }) => lines.length === 0)
      .slice(0, MAX_RANKED)
      .map(labelLine)
      .filter(({ text }) => !namedOnly || text.endsWith('"'));
  const [came, went] = [labelled(entered), labelled(left)];
  const [added, removed] = [without(came, went), without(went, came)];
  if (added.length + removed.length > 0)
    return { added: lazily(added, textOf), removed: lazily(removed, textOf) };

  const [now, before] = [entered, left].map((blocks) => blocks.flatMap(({ lines }) => lines).map(textOf));
  const texts = [...(now ?? []), ...came.map(textOf)].join(', ');
  const verb = keyOf(String(now)) === keyOf(String(before)) ? 'Drawn again' : 'Reordered';
  return texts ? { states: [() => `${verb}: ${texts}`] } : {};
}

/** Text that left and came again was only drawn afresh. An option that leaves with its menu is another matter. */
function linesOf({ entered, left, edits }: TextDiff, opened: Layer[], closed: Layer[]): Lines {
  const outside = (blocks: Block[], layers: Layer[]): Line[] =>
    blocks.flatMap((block) => (layers.some((layer) => layer.block === block) ? [] : block.lines));
  const inside = (layers: Layer[]): Line[] => layers.flatMap(({ block }) => block.lines);
  const came = [...outside(entered, opened), ...edits.filter(({ from }) => !from)];
  const emptied = edits.flatMap(({ element, from, text }) => (text ? [] : { element, text: from }));
  const went = [...outside(left, closed), ...emptied];
  return {
    added: [...inside(opened), ...without(came, went)],
    removed: [...inside(closed), ...without(went, came)],
    changed: edits.filter(({ from, text }) => from && text),
  };
}

function condense(
  { added, removed, changed }: Lines,
  lists: ListChanges,
  closed: Layer[],
  { past }: Views,
): Lines {
  const isOutsideLists = (line: Line): boolean => !lists.covers(line, 'present');
  const inClosed = new Set(closed.flatMap(({ block, isWhole }) => (isWhole ? block.lines : [])));
  const edits = changed.filter(isOutsideLists);
  const replaced = edits.map(({ from }) => ({ text: from }));
  const lines = {
    added: rank(without(added.filter(isOutsideLists), edits)),
    changed: rank(edits),
    removed: without(removed, replaced).filter((line) => !lists.covers(line, 'past') && !inClosed.has(line)),
  };
  // Text that only a screen reader gets is told if nothing else happened.
  const seen = {
    added: lines.added.filter(({ isClipped }) => !isClipped),
    changed: lines.changed.filter(({ isClipped }) => !isClipped),
    removed: lines.removed.filter(({ element }, at) => at > MAX_RANKED || !isClipped(element, past)),
  };
  const count = [seen.added, seen.changed, seen.removed, lists.rows, lists.moved, closed].flat().length;
  return count > 0 ? seen : lines;
}

/** Messages come first, then headings, then the rest in the order of the page. */
export function rank<Item extends Line>(lines: Item[]): (Item & { isClipped?: boolean })[] {
  const ranked = lines.slice(0, MAX_RANKED).map((line) => ({
    ...line,
    isClipped: isClipped(line.element),
    rank: line.element.closest(MESSAGES) ? 0 : line.element.closest(MAIN_HEADINGS) ? 1 : 2,
  }));
  const inPageOrder = (first: Line, second: Line): number =>
    first.element.compareDocumentPosition(second.element) & Node.DOCUMENT_POSITION_PRECEDING ? 1 : -1;
  ranked.sort(
    (first, second) =>
      first.rank - second.rank || (first.element === second.element ? 0 : inPageOrder(first, second)),
  );
  return [...ranked, ...lines.slice(MAX_RANKED)];
}

/** A cell means little without its row, and a bare number without the words beside it. */
function contextOf({ element, text }: Edit, lists: ListChanges, { present }: Views): string | undefined {
  const place = lists.rowAround(element);
  if (place?.isDeclared) {
    const row = textIn(place.row, present, 3);
    return row === text ? undefined : shorten(row, CONTEXT_LENGTH);
  }
  if (/\p{L}/u.test(text)) return undefined;
  const before = element.previousElementSibling ?? parentOf(element)?.previousElementSibling;
  const words = before && !before.matches('button, a') ? textIn(before, present, 2) : '';
  return /\p{L}/u.test(words) && words.length < CONTEXT_LENGTH ? words : undefined;
}

/** Cuts long texts down to the part that starts shortly before their first difference. */
function excerpt({ from, text: to }: Edit): TextChange {
  let same = 0;
  while (same < to.length && from[same] === to[same]) same++;
  const cut = (text: string): string =>
    shorten(same > MAX_LINE_LENGTH / 2 ? `…${text.slice(same - 30)}` : text, MAX_LINE_LENGTH);
  return { from: cut(from), to: cut(to) };
}
