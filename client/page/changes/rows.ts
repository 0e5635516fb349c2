import type { View } from './views.ts';

const ROW_ROLES = /^(row|listitem|option|treeitem|article)$/;
const TITLE = 'h1, h2, h3, h4, h5, h6, header';
const FEWEST_ALIKE = 3;
/** A row that the markup declares outweighs this many siblings that merely look alike. */
const DECLARED_WEIGHT = 4;

export interface RowPlace {
  row: Element;
  list: Element;
  /** Whether the markup says that it is a row, as `<tr>` and `<li>` do. */
  isDeclared: boolean;
  weight: number;
}

const isDeclaredRow = (element: Element): boolean =>
  element.localName === 'tr' || element.localName === 'li' || ROW_ROLES.test(element.role ?? '');

const kindOf = (element: Element): string => `${element.localName}.${element.classList[0] ?? ''}`;

/** Finds the row of a table, a list or a run of like cards that an element is in. */
export class Rows {
  readonly #view: View;
  readonly #places = new Map<Element, RowPlace | undefined>();
  readonly #children = new Map<Element, { elements: Element[]; areAlike: boolean }>();

  constructor(view: View) {
    this.#view = view;
  }

  /** Where rows nest, the one with the most siblings is taken. */
  placeOf(element: Element | undefined): RowPlace | undefined {
    if (!element || this.#places.has(element)) return element && this.#places.get(element);
    const parent = this.#view.parentOf(element);
    const outer = this.placeOf(parent);
    const list = element.role === 'option' ? (this.#listboxAround(parent) ?? parent) : parent;
    const isInTableRow = outer?.row.localName === 'tr' && element.localName !== 'tr';
    const own = list && !isInTableRow ? this.#asRow(element, list) : undefined;
    const place = own && own.weight >= (outer?.weight ?? 0) ? own : outer;
    this.#places.set(element, place);
    return place;
  }

  of(list: Element): Element[] {
    const rows = this.#childrenOf(list).elements.filter((row) => this.#view.isSeen(row));
    // The title of a column of cards often stands among them.
    if (rows[0]?.matches(TITLE) && !rows[1]?.matches(TITLE) && !rows[2]?.matches(TITLE)) rows.shift();
    return list.role === 'listbox' ? rows.flatMap((row) => this.#optionsIn(row)) : rows;
  }

  /** The options of a listbox are one list, however they are grouped. */
  #listboxAround(element: Element | undefined): Element | undefined {
    return !element || element.role === 'listbox'
      ? element
      : this.#listboxAround(this.#view.parentOf(element));
  }

  #optionsIn(element: Element): Element[] {
    return element.role === 'option'
      ? [element]
      : this.of(element).flatMap((child) => this.#optionsIn(child));
  }

  #asRow(row: Element, list: Element): RowPlace | undefined {
    const { elements, areAlike } = this.#childrenOf(list);
    const isDeclared = isDeclaredRow(row);
    if (!isDeclared && !areAlike) return undefined;
    if (list.role === 'listbox' && row.role === 'option') return { row, list, isDeclared, weight: Infinity };
    return { row, list, isDeclared, weight: elements.length * (isDeclared ? DECLARED_WEIGHT : 1) };
  }

  #childrenOf(list: Element): { elements: Element[]; areAlike: boolean } {
    let known = this.#children.get(list);
    if (!known) {
      const elements = this.#view.childrenOf(list).filter((node) => node instanceof Element);
      known = { elements, areAlike: areAlike(elements) };
      this.#children.set(list, known);
    }
    return known;
  }
}

/** The fields of a form look alike too, but each has a message of its own that must not be summed up. */
function areAlike(elements: Element[]): boolean {
  if (elements.length < FEWEST_ALIKE) return false;
  const middle = elements.length >> 1;
  const sample = elements.slice(middle - 1, middle + 2);
  if (new Set(sample.map(kindOf)).size > 1) return false;
  return !sample.some((element) => element.querySelector('label') && element.closest('form'));
}
