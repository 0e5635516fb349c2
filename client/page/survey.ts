import { isField, isSecret, isToggle } from './aria.ts';
import { childrenOf, isIgnored, isShown } from './tree.ts';

const MAX_ELEMENTS = 2000;
const EDGE_CHILDREN = 30;

/** What a mutation observer cannot tell: which elements are shown, and what fields hold. */
export interface Survey {
  shown: Set<Element>;
  /** The outermost hidden elements. */
  hidden: Set<Element>;
  values: Map<Element, string>;
}

export const heldBy = (field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement): string =>
  isToggle(field) ? String(field.checked) : field.value;

/** Looks at all that is near the action, and on a large page at the outer levels and the ends of long lists. */
export function survey(near: Element | undefined): Survey {
  const found: Survey = { shown: new Set(), hidden: new Set(), values: new Map() };
  const walk = (root: Element): void => {
    const queue = [root];
    for (const element of queue) {
      if (found.shown.has(element) || isIgnored(element)) continue;
      if (!isShown(element)) {
        found.hidden.add(element);
        continue;
      }
      found.shown.add(element);
      if (isField(element)) {
        isSecret(element);
        found.values.set(element, heldBy(element));
      } else if (queue.length < MAX_ELEMENTS) queue.push(...sampleOf(element));
    }
  };
  const around = near?.closest('tr, li, form, [role=row]') ?? near?.parentElement;
  if (around) walk(around);
  walk(document.documentElement);
  return found;
}

function sampleOf(parent: Element): Element[] {
  if (parent.shadowRoot || parent instanceof HTMLSlotElement) {
    return childrenOf(parent).filter((child) => child instanceof Element);
  }
  const sample = new Set<Element>();
  let [first, last] = [parent.firstElementChild, parent.lastElementChild];
  for (let count = 0; first && last && !sample.has(first) && count < EDGE_CHILDREN; count++) {
    sample.add(first).add(last);
    [first, last] = [first.nextElementSibling, last.previousElementSibling];
  }
  return [...sample];
}
