import { type Field, isSecret, isToggle } from '../aria.ts';
import { isIgnored, isShown, rootElement } from '../tree.ts';
import { shadowRootOf } from './shadow-roots.ts';

const MAX_ELEMENTS = 2000;
const MAX_FIELDS = 5000;
/** The survey looks at this many children at each end of a long list. */
const EDGE_CHILDREN = 30;

export const SEEN = { visibilityProperty: true, opacityProperty: true };

/** What a MutationObserver cannot tell: which elements can be seen, and what fields hold. */
export interface Survey {
  /** Nothing inside an unseen element is listed. */
  seen: Map<Element, boolean>;
  values: Map<Field, string>;
  roots: (Document | ShadowRoot)[];
}

export function heldBy(field: Field): string {
  if (isToggle(field)) return field.indeterminate ? 'mixed' : String(field.checked);
  if (!(field instanceof HTMLSelectElement && field.multiple)) return field.value;
  return [...field.selectedOptions].map(({ value }) => value).join();
}

/** Looks at all that is near the action. On a large page it looks at the outer levels and the ends of lists. */
export function survey(near: Element | undefined): Survey {
  const found: Survey = { seen: new Map(), values: new Map(), roots: [document] };
  const around = near?.closest('tr, li, form, [role=row]') ?? near?.parentElement;
  const top = (document.body as HTMLElement | null) ?? rootElement();
  if (top) walk(top, found);
  if (around && found.seen.get(around) === undefined) walk(around, found);

  for (const root of [...found.roots, around]) {
    const fields = root?.querySelectorAll<Field>('input:not([type=hidden]), textarea, select') ?? [];
    for (let index = 0; index < Math.min(fields.length, MAX_FIELDS); index++) {
      const field = fields[index] as Field;
      // A "show password" button may be about to change the field's type.
      isSecret(field);
      found.values.set(field, heldBy(field));
    }
  }
  return found;
}

function walk(top: Element, { seen, roots }: Survey): void {
  const queue = [top];
  for (const element of queue) {
    const isSeen = element.checkVisibility(SEEN) || (!element.checkVisibility() && isShown(element));
    if (!isSeen && isIgnored(element)) continue;
    seen.set(element, isSeen);
    if (!isSeen || queue.length > MAX_ELEMENTS || isOpaque(element)) continue;
    const shadowRoot = shadowRootOf(element);
    if (shadowRoot && !isIgnored(element)) {
      roots.push(shadowRoot);
      sample(shadowRoot, queue);
    }
    sample(element, queue);
  }
}

/** The parts of an icon and the options of a select are not told apart. */
function isOpaque(element: Element): boolean {
  const name = element.localName;
  return name === 'select' || (name === 'svg' && element.childElementCount < 10);
}

function sample(parent: ParentNode, queue: Element[]): void {
  let first = parent.firstElementChild;
  for (let count = 0; first && count < EDGE_CHILDREN; count++, first = first.nextElementSibling) {
    queue.push(first);
  }
  let last = first && parent.lastElementChild;
  for (let count = 0; last && count < EDGE_CHILDREN; count++) {
    queue.push(last);
    last = last === first ? null : last.previousElementSibling;
  }
}
