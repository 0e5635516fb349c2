// The page as it is drawn: open shadow roots and slots are flattened into one tree.

const NO_CONTENT = new Set(['script', 'style', 'template', 'noscript', 'head', 'link', 'meta', 'title']);
const INLINE = new Set(
  'a abbr b bdi cite code del em font i ins kbd mark output q s slot small span strong sub sup time u var'.split(
    ' ',
  ),
);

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

export function focusedElement(): Element | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return focused ?? undefined;
}

/**
 * Returns a node's visible text, one line per block. For a detached node, hidden text is included.
 */
export function linesOf(root: Node, maxLines = Infinity): string[] {
  const lines: string[] = [];
  let line = '';
  const endLine = (): void => {
    if (line.trim()) lines.push(squash(line));
    line = '';
  };
  const visit = (node: Node): void => {
    if (node instanceof Text) line += node.data;
    if (!(node instanceof Element) || isIgnored(node) || node.matches('textarea, select')) return;
    if (node.isConnected && !isShown(node)) return;
    const staysOnLine = isInline(node) || node.matches('td, th, button, label');
    const separate = staysOnLine ? () => (line += isInline(node) ? '' : ' ') : endLine;
    separate();
    for (const child of childrenOf(node)) if (lines.length < maxLines) visit(child);
    separate();
  };
  visit(root);
  endLine();
  return lines;
}

export const textOf = (node: Node, length: number): string => shorten(linesOf(node, 20).join(' '), length);
