const NAMING_ATTRIBUTES = ['aria-label', 'alt', 'title', 'placeholder', 'value'];
const NAME_PARTS = '[aria-label], [aria-labelledby], [alt], [title], input, textarea, slot';

/**
 * Returns a quick filter for the elements whose markup could give them this accessible name.
 * Computing the real name reads styles and searches for labels, which is too slow for every row of
 * a table.
 */
export function mayBeNamed(name: string): (element: Element) => boolean {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const labels = new Map<Node, Map<Element | null, Element[]>>();
  const labelsOf = (control: Element): Element[] => {
    const root = control.getRootNode() as Document | ShadowRoot;
    const known = labels.get(root) ?? labelsByControl(root);
    labels.set(root, known);
    return known.get(control) ?? [];
  };
  const holdsWords = (text: string): boolean => words.every((word) => text.includes(word));

  return (element) => {
    const own = `${element.textContent} ${element.ariaLabel ?? ''}`.toLowerCase();
    if (holdsWords(own) || element.shadowRoot) return true;
    const sources = [element, ...referencedBy(element), ...('labels' in element ? labelsOf(element) : [])];
    const parts = sources.flatMap((source) =>
      source.firstElementChild ? [source, ...source.querySelectorAll(NAME_PARTS)] : source,
    );
    if (parts.some((part) => part.localName === 'slot' || part.shadowRoot)) return true;
    const texts = [...sources, ...parts.flatMap(referencedBy)].map(({ textContent }) => textContent);
    const attributes = parts.flatMap((part) => NAMING_ATTRIBUTES.map((key) => part.getAttribute(key)));
    return holdsWords([...texts, ...attributes].join(' ').toLowerCase());
  };
}

function referencedBy(element: Element): Element[] {
  const ids = element.getAttribute('aria-labelledby')?.split(' ') ?? [];
  return ids.flatMap((id) => (element.getRootNode() as Document | ShadowRoot).getElementById(id) ?? []);
}

function labelsByControl(root: ParentNode): Map<Element | null, Element[]> {
  const labels = new Map<Element | null, Element[]>();
  for (const label of root.querySelectorAll('label')) {
    if (!labels.get(label.control)?.push(label)) labels.set(label.control, [label]);
  }
  return labels;
}
