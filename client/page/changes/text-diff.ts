import { isField, labelOf } from '../aria.ts';
import { isIgnored, isInline } from '../tree.ts';
import { keyOf, type Line, linesIn, phraseIn } from './lines.ts';
import type { MutationLog } from './mutation-log.ts';
import type { Survey } from './survey.ts';
import type { View } from './views.ts';

export interface Views {
  past: View;
  present: View;
}

export interface Edit extends Line {
  from: string;
}

/** An element that came or went as a whole, with its text. */
export interface Block {
  root: Element;
  lines: Line[];
}

export interface TextDiff {
  entered: Block[];
  left: Block[];
  /** Text that changed in place. Either side may be empty. */
  edits: Edit[];
  /** Elements whose children are in a new order. */
  reordered: Element[];
  /** Whether the element could be seen at the same place both before and after. */
  isStable: (element: Element | undefined) => boolean;
}

/** Finds what came, went and changed. Its cost follows the size of the change, not that of the page. */
export function diffText(log: MutationLog, surveyed: Survey['seen'], views: Views): TextDiff {
  const { past, present } = views;
  const [came, went] = [new Set<Element>(), new Set<Element>()];
  const holders = new Set<Element | undefined>();
  const reordered: Element[] = [];

  for (const [container, before] of log.oldChildren) {
    const parent = container instanceof ShadowRoot ? container.host : container;
    if (!(parent instanceof Element) || !parent.isConnected) continue;
    const now = [...container.childNodes];
    const [old, fresh] = [new Set(before), new Set<Node>(now)];
    const note = (node: Node, list: Set<Element>): void => {
      if (node.nodeType === Node.TEXT_NODE) holders.add(parent);
      else if (node instanceof Element && !log.strays.has(node)) list.add(node);
    };
    for (const node of now) if (!old.has(node)) note(node, came);
    for (const node of before) if (!fresh.has(node)) note(node, went);
    const kept = before.filter((node) => fresh.has(node));
    if (now.filter((node) => old.has(node)).some((node, at) => node !== kept[at])) reordered.push(parent);
  }
  for (const text of log.oldData.keys()) holders.add(present.parentOf(text));

  const compareVisibility = (element: Element, wasSeen: boolean): void => {
    if (present.isSeen(element) === wasSeen || !element.isConnected) return;
    if (log.restless.has(element) && !log.oldAttributes.has(element)) return;
    (wasSeen ? went : came).add(element);
  };
  surveyed.forEach((wasSeen, element) => compareVisibility(element, wasSeen));
  for (const element of log.oldAttributes.keys()) {
    if (!surveyed.has(element)) compareVisibility(element, past.isSeen(element));
  }

  const stable = new Map<Element, boolean>();
  const isStable = (element: Element | undefined): boolean => {
    if (!element || element === document.documentElement) return element !== undefined;
    let known = stable.get(element);
    if (known === undefined) {
      const hasStayed = !came.has(element) && !went.has(element) && !isIgnored(element);
      known = hasStayed && isStable(present.parentOf(element)) && present.isSeen(element);
      stable.set(element, known);
    }
    return known;
  };

  const sentences = new Map<Element, boolean>();
  /** Whether the element has text of its own, so that its inline children are parts of a sentence. */
  const isSentence = (element: Element): boolean => {
    const hasText = (view: View): boolean =>
      view.childrenOf(element).some((node) => node instanceof Text && view.dataOf(node).trim());
    const known =
      sentences.get(element) ?? (element !== document.body && (hasText(present) || hasText(past)));
    sentences.set(element, known);
    return known;
  };
  const blocksOf = (roots: Set<Element>, view: View): Block[] =>
    [...roots].flatMap((root) => {
      const parent = view.parentOf(root);
      if (!parent || !isStable(parent) || isIgnored(root) || !view.isSeen(root)) return [];
      if (!isInline(root) || !isSentence(parent)) return { root, lines: linesIn(root, view) };
      holders.add(parent);
      return [];
    });
  const [entered, left] = [blocksOf(came, present), blocksOf(went, past)];

  // In `Total: <b>3</b>`, the number means little without its sentence.
  const contextOf = (element: Element): Element => {
    const parent = element.parentElement;
    return parent && isInline(element) && isSentence(parent) ? contextOf(parent) : element;
  };
  const phrases = new Set(
    [...holders].flatMap((holder) => (holder && isStable(holder) ? contextOf(holder) : [])),
  );
  const edits = [...phrases].flatMap((element) => {
    const [from, text] = [phraseIn(element, past), phraseIn(element, present)];
    return from === text || isField(element) || element.localName === 'option' ? [] : { element, from, text };
  });
  return { entered, left, edits, reordered: reordered.filter(isStable), isStable };
}

/** All the new text that is on the screen. */
export const shownLines = ({ entered, edits }: TextDiff): Line[] => [
  ...entered.flatMap(({ lines }) => lines),
  ...edits.filter(({ text }) => text),
];

/** The lines that `others` does not also have. Each of those cancels one. */
export function without<Item extends { text: string }>(lines: Item[], others: { text: string }[]): Item[] {
  if (others.length === 0) return lines;
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(keyOf(text), (counts.get(keyOf(text)) ?? 0) + 1);
  return lines.filter(({ text }) => {
    const key = keyOf(text);
    const count = counts.get(key) ?? 0;
    counts.set(key, count - 1);
    return count <= 0;
  });
}

/** A block with no text is told by its label, such as `img "Logo"` or `div.spinner`. */
export const labelLine = ({ root }: Block): Line => ({ text: labelOf(root), element: root });
