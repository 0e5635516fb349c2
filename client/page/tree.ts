// The page as it is drawn: open shadow roots and slots are flattened into one tree.

const NO_CONTENT = new Set(['script', 'style', 'template', 'noscript', 'head', 'link', 'meta', 'title']);
const INLINE = new Set(
  'a abbr b bdi cite code del em font i ins kbd mark output q s slot small span strong sub sup time u var'.split(
    ' ',
  ),
);
const ON_ONE_LINE = new Set(['td', 'th', 'button', 'label']);
const WITHOUT_TEXT = new Set(['textarea', 'select', 'input', 'path', 'use']);

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';

export const squash = (text: string): string => text.replace(/\s+/g, ' ').trim();

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '')}…` : text;

export const isInline = (element: Element): boolean => INLINE.has(element.localName);

export const isFrame = (element: Element): boolean => /^i?frame$/.test(element.localName);

/** Elements that draw nothing, and Sightline's own overlays. */
export const isIgnored = (element: Element): boolean =>
  NO_CONTENT.has(element.localName) || element.hasAttribute('data-sightline');

export function childrenOf(node: Node): Node[] {
  if (node instanceof HTMLSlotElement) {
    const assigned = node.assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (node instanceof HTMLDetailsElement && !node.open) return [...node.querySelectorAll(':scope > summary')];
  const children: Node[] = [];
  const parent = (node instanceof Element && node.shadowRoot) || node;
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export function parentOf(node: Node): Element | undefined {
  const parent = (node as Partial<Slottable>).assignedSlot ?? node.parentNode;
  if (parent instanceof ShadowRoot) return parent.host;
  return parent instanceof Element ? parent : undefined;
}

/** The element itself, then its ancestors. */
export function lineageOf(start: Element | undefined): Element[] {
  const lineage: Element[] = [];
  for (let element = start; element; element = parentOf(element)) lineage.push(element);
  return lineage;
}

export function isWithin(node: Node, ancestor: Node): boolean {
  for (let step: Node | undefined = node; step; step = parentOf(step)) if (step === ancestor) return true;
  return false;
}

export function isShown(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  // These have no box of their own, and are shown where their parent is.
  const isBoxless = element.matches('option, optgroup') || getComputedStyle(element).display === 'contents';
  const parent = isBoxless ? parentOf(element) : undefined;
  return parent !== undefined && isShown(parent);
}

/** `scope` and every open shadow root below it. */
export function rootsIn(scope: Document | Element | ShadowRoot): ParentNode[] {
  const roots: ParentNode[] = [scope];
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_ELEMENT);
  for (let node: Node | null = scope; node; node = walker.nextNode()) {
    const { shadowRoot } = node as Partial<Element>;
    if (shadowRoot && !isIgnored(node as Element)) roots.push(...rootsIn(shadowRoot));
  }
  return roots;
}

/** A document that has only begun to load has no element yet. */
export const rootElement = (): Element | undefined => document.firstElementChild ?? undefined;

export function focusedElement(): Element | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused ?? undefined;
}

/** A line of text on the screen. */
export interface Line {
  text: string;
  /** The parent of its first text node. */
  element: Element;
}

/** Tells `readLines` what an element holds, and how its parts are joined. */
export interface LineRules {
  childrenOf(node: Node): Node[];
  dataOf(text: Text): string;
  isRead(element: Element): boolean;
  /** Whether all the text inside the element goes on one line. */
  isRow?(element: Element): boolean;
  /** Whether an inline element is set off from its neighbours by spaces. */
  standsApart?(element: Element): boolean;
}

/** Reads the text in an element, with a line for each block. */
export function readLines(root: Element, rules: LineRules, maxLines = Infinity): Line[] {
  const lines: Line[] = [];
  let text = '';
  let start: Element | undefined;
  const endLine = (): void => {
    if (start) lines.push({ text: squash(text), element: start });
    [text, start] = ['', undefined];
  };
  const visit = (element: Element, isInRow: boolean): void => {
    if (WITHOUT_TEXT.has(element.localName) || isIgnored(element) || !rules.isRead(element)) return;
    const inline = isInline(element);
    const breaksLine = !inline && !isInRow && !ON_ONE_LINE.has(element.localName);
    const gap = !inline || (start && rules.standsApart?.(element)) ? ' ' : '';
    if (breaksLine) endLine();
    else text += gap;
    const isRow = isInRow || rules.isRow?.(element) === true;
    for (const child of rules.childrenOf(element)) {
      if (lines.length >= maxLines) return;
      if (child.nodeType === Node.ELEMENT_NODE) visit(child as Element, isRow);
      else if (child.nodeType === Node.TEXT_NODE) {
        const data = rules.dataOf(child as Text);
        text += data;
        if (!start && data.trim()) start = element;
      }
    }
    if (breaksLine) endLine();
    else text += gap;
  };
  visit(root, false);
  endLine();
  return lines;
}

const AS_SHOWN: LineRules = {
  childrenOf,
  dataOf: (text) => text.data,
  isRead: (element) => !element.isConnected || isShown(element),
  // A removed element has no styles left to tell whether a gap stood between it and its neighbour.
  standsApart: (element) => !element.isConnected && element.previousSibling instanceof Element,
};

/** Returns a node's visible text, one line per block. For a detached node, hidden text is included. */
export function linesOf(root: Node, maxLines?: number): string[] {
  if (root instanceof Element) return readLines(root, AS_SHOWN, maxLines).map(({ text }) => text);
  return root instanceof Text && root.data.trim() ? [squash(root.data)] : [];
}

export const textOf = (node: Node, length: number): string => shorten(linesOf(node, 20).join(' '), length);
