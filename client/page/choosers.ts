// Reads the options and current value of ARIA comboboxes, listboxes and menus. The host sends the
// input.
import { PageError } from '../core/errors.ts';
import { isChecked, isDisabled, labelOf, nameOf, roleOf } from './aria.ts';
import { refOf } from './refs.ts';
import { isScroller } from './scrolling.ts';
import { frameOf, isTiny, namesAround } from './surfaces.ts';
import {
  childrenOf,
  focusedElement,
  isShown,
  isWithin,
  lineageOf,
  linesOf,
  rootsIn,
  shorten,
  squash,
} from './tree.ts';

const CHOOSERS =
  'select, [role=combobox], [role=listbox], [role=radiogroup], [aria-haspopup]:not([aria-haspopup=false]), [aria-autocomplete], input[list]';
const LISTS = '[role=listbox], [role=menu], [role=tree], [role=radiogroup]';
const OPTIONS = '[role=option], [role^=menuitem], [role=treeitem], [role=radio], input[type=radio]';
/**
 * Ant Design puts its ARIA roles on a zero-size list, and draws the visible options without roles.
 */
const UNMARKED_OPTIONS = '[class*=item-option][title]';
const REMOVE_BUTTONS =
  '[aria-label^=remove i], [class*=tag__close], [class*=item-remove], [class*=deleteIcon]';
const UNSEEN = `${LISTS}, label, legend, select, style, [aria-live], [role=log], [role=status]`;
const MAX_OFFERS = 200;

export interface Offer {
  ref: string;
  label: string;
  isSelected: boolean;
  isDisabled: boolean;
}

export interface ChooserView {
  isOpen: boolean;
  /** Whether the list floats over the page, and so should be closed afterwards. */
  isPopup: boolean;
  isMultiple: boolean;
  /** A menu's items are commands, and its button does not show which was used. */
  isMenu: boolean;
  isLoading: boolean;
  /** The option that was looked for, if it is drawn now. */
  match?: Offer;
  offers: Offer[];
  /** The field in which typing narrows the options, and the text that it holds. */
  filter?: { ref: string; text: string };
  /** The pieces of text that the widget itself shows. Left out if the widget has gone. */
  shows?: string[];
}

const fold = (text: string): string => squash(text).toLowerCase();
const allIn = (scope: Element | Document, selector: string): Element[] =>
  rootsIn(scope).flatMap((root) => [...root.querySelectorAll(selector)]);

export const takesText = (element: Element): element is HTMLInputElement | HTMLTextAreaElement =>
  element.matches(':is(input, textarea):read-write:not([inputmode=none], [aria-readonly=true])');

/**
 * Finds the widget for a target, which may be the widget's label, its placeholder or a wrapper
 * around it.
 */
export function chooserOf(element: Element): Element | undefined {
  const control = element.closest('label')?.control;
  const own = [element, control, element.closest(CHOOSERS)].find((one) => one?.matches(CHOOSERS));
  // ARIA 1.1 puts the role on a wrapper, around the input that takes the keys.
  if (own) return (own.role === 'combobox' && [...own.querySelectorAll('input')].find(takesText)) || own;
  if (element.matches('input, textarea, button, a[href]')) return undefined;
  for (const scope of lineageOf(element).slice(0, 3)) {
    const inside = allIn(scope, CHOOSERS).filter((one) => isShown(one) && one.ariaHidden !== 'true');
    const comboboxes = inside.filter((one) => one.role === 'combobox');
    const [only, other] = comboboxes.length > 0 ? comboboxes : inside;
    if (only) return !other && (scope === element || isWithin(element, frameOf(only))) ? only : undefined;
  }
  return undefined;
}

export function requireChooser(element: Element): Element {
  const chooser = chooserOf(element);
  if (chooser) return chooser;
  if (element.matches('input:not([type]), input:is([type=text], [type=search]), [aria-expanded]'))
    return element;
  throw new PageError(
    'INVALID_ARGUMENT',
    `${labelOf(element)} is not a select, a combobox or a listbox.`,
    'For a dropdown without those roles, click it and then click its option.',
  );
}

/** Whether typed text only filters a combobox's options, and is not kept as its value. */
export function isFilter(input: Element): boolean {
  if (input.closest('[class*=auto-complete]')) return false;
  // MUI draws its arrow only on an Autocomplete that takes no free text.
  return (
    /select(?!-(?:none|text|all|auto)|ed|ion)/i.test(namesAround(input, 3)) ||
    input.closest('[class*=hasPopupIcon]') !== null
  );
}

/** Tracks one widget while an action chooses an option in it. */
export class Chooser {
  readonly #control: Element;
  readonly #earlierLists = new Set(allIn(document, LISTS).filter(isShown));

  constructor(control: Element) {
    this.#control = control;
  }

  view(wanted?: string): ChooserView {
    const list = this.#list();
    const options = list ? optionsIn(list) : [];
    const match = wanted === undefined ? undefined : findOption(options, wanted);
    const focused = focusedElement();
    const inPopup = list && focused && isWithin(focused, this.#popupOf(list) ?? list) ? [focused] : [];
    const filter = [this.#control, ...inPopup].find(takesText);
    return {
      isOpen: list !== undefined,
      isPopup: list !== undefined && this.#popupOf(list) !== undefined,
      isMultiple: list !== undefined && this.#isMultiple(list, options),
      isMenu: this.#control.matches('[aria-haspopup=menu], [aria-haspopup=true]:not([role=combobox])'),
      isLoading: list !== undefined && (options.length === 0 || list.matches('[aria-busy=true]')),
      match: match && offerOf(match),
      offers: options.slice(0, MAX_OFFERS).map(offerOf),
      filter: filter && { ref: refOf(filter), text: filter.value },
      shows: this.#shows(),
    };
  }

  /**
   * Scrolls the list, because a long one renders only the visible options. Returns whether it
   * moved.
   */
  scrollList(to: 'start' | 'next'): boolean {
    const pane = this.#pane();
    if (!pane) return false;
    const before = pane.scrollTop;
    pane.scrollTo({ top: to === 'start' ? 0 : before + pane.clientHeight, behavior: 'instant' });
    return pane.scrollTop !== before;
  }

  isAtLastOption(): boolean {
    const pane = this.#pane();
    return !pane || pane.scrollTop + pane.clientHeight >= pane.scrollHeight - 1;
  }

  /** The chips of the chosen options, each with the ref of the button that removes it. */
  chips(): { label: string; ref: string }[] {
    if (!this.#control.isConnected) return [];
    return [...frameOf(this.#control).querySelectorAll(REMOVE_BUTTONS)].filter(isShown).map((button) => {
      const chip = lineageOf(button).find((step) => squash(step.textContent).length > 1) ?? button;
      return { label: squash(chip.textContent), ref: refOf(button) };
    });
  }

  /**
   * Blurs the control, which closes most lists. In a dialog this is safer than Escape, which may
   * close the dialog too.
   */
  leave(isOnlyInDialog: boolean): void {
    const control = this.#control;
    if (!(control instanceof HTMLInputElement)) return;
    if (!isOnlyInDialog || control.closest('dialog, [role$=dialog]')) control.blur();
  }

  #list(): Element | undefined {
    const control = this.#control;
    if (!control.isConnected) return undefined;
    if (control.matches(LISTS)) return control;
    const owner = control.closest('[role=combobox]') ?? control;
    const isExpanded = (control.ariaExpanded ?? owner.ariaExpanded) === 'true';
    // A list that is closing stays in the page until it has faded.
    if (!isExpanded && (control.ariaExpanded ?? owner.ariaExpanded) === 'false') return undefined;

    const root = control.getRootNode() as Document | ShadowRoot;
    const named = [control, owner]
      .flatMap((one) =>
        ['aria-controls', 'aria-owns'].flatMap((name) => one.getAttribute(name)?.split(' ') ?? []),
      )
      .map((id) => root.getElementById(id) ?? document.getElementById(id))
      .find((one) => one !== null && isShown(one));
    if (named) return named;
    const shown = allIn(document, LISTS).filter(isShown);
    return (
      shown.find((list) => isWithin(list, owner) || !this.#earlierLists.has(list)) ??
      (isExpanded ? shown.findLast((list) => this.#popupOf(list)) : undefined)
    );
  }

  #pane(): Element | undefined {
    const list = this.#list();
    const [option] = list ? optionsIn(list) : [];
    const around = lineageOf(option).filter(
      (step) => step === this.#control || !isWithin(this.#control, step),
    );
    return (
      around.find((step) => isScroller(step)) ??
      around.find((step) => step.scrollHeight > 2 * step.clientHeight && step.clientHeight > 0)
    );
  }

  #popupOf(list: Element): Element | undefined {
    return lineageOf(list).findLast(
      (step) => !isWithin(this.#control, step) && /absolute|fixed/.test(getComputedStyle(step).position),
    );
  }

  #isMultiple(list: Element, options: Element[]): boolean {
    const declared = (list.querySelector('[aria-multiselectable]') ?? list).ariaMultiSelectable;
    if (declared) return declared === 'true';
    return (
      options.some((option) => option.role === 'menuitemcheckbox') ||
      options.filter(isSelected).length > 1 ||
      [...lineageOf(list).slice(0, 4), ...lineageOf(this.#control).slice(0, 5)].some((step) =>
        /\bmultiple\b/.test(step.getAttribute('class') ?? ''),
      )
    );
  }

  #shows(): string[] | undefined {
    const control = this.#control;
    if (!control.isConnected || !isShown(control)) return undefined;
    if (control.matches(LISTS)) return optionsIn(control).filter(isSelected).map(labelOfOption);
    const piecesIn = (node: Node): string[] => {
      if (node instanceof Text) return [node.data];
      if (node instanceof HTMLInputElement) return node === control ? [node.value] : [];
      if (!(node instanceof Element) || !isShown(node) || (node !== control && node.matches(UNSEEN)))
        return [];
      return node.childElementCount === 0 && isTiny(node) ? [] : childrenOf(node).flatMap(piecesIn);
    };
    const box = control instanceof HTMLInputElement ? frameOf(control) : control;
    return piecesIn(box)
      .map((piece) => shorten(squash(piece.replaceAll('\u200b', '')), 200))
      .filter(Boolean);
  }
}

function optionsIn(list: Element): Element[] {
  const unmarked = isTiny(list) ? [...(list.parentElement?.querySelectorAll(UNMARKED_OPTIONS) ?? [])] : [];
  if (unmarked.length > 0) return unmarked;
  const slotted = [...list.querySelectorAll('slot')].flatMap((slot) =>
    slot.assignedElements({ flatten: true }),
  );
  return [...allIn(list, OPTIONS), ...slotted.filter((one) => one.matches(OPTIONS))].filter(isShown);
}

function labelOfOption(option: Element): string {
  // The accessible name is used here because it leaves out an `aria-hidden` tick beside the chosen
  // option.
  if (option instanceof HTMLInputElement || option.querySelector('[aria-hidden=true]')?.textContent)
    return nameOf(option);
  return linesOf(option).join(' ') || nameOf(option, roleOf(option));
}

function isSelected(option: Element): boolean {
  // In cmdk, `aria-selected` marks the highlighted row.
  if (option.hasAttribute('cmdk-item')) return isChecked(option);
  return (
    option.matches('[aria-selected=true], [data-state=checked], [class*=option-selected]') ||
    isChecked(option)
  );
}

function offerOf(option: Element): Offer {
  const label = shorten(labelOfOption(option), 200);
  return { ref: refOf(option), label, isSelected: isSelected(option), isDisabled: isDisabled(option) };
}

/** Never matches part of a word, because a search for "Java" would then choose "JavaScript". */
function findOption(options: Element[], wanted: string): Element | undefined {
  const [exact, folded] = [squash(wanted), fold(wanted)];
  const best = (test: (option: Element) => boolean): Element | undefined => {
    const found = options.filter(test);
    return found.find((option) => !isDisabled(option)) ?? found[0];
  };
  // An option may hold an icon, a description, a count or a shortcut beside its label.
  const hasPart = (option: Element): boolean =>
    [option, ...option.querySelectorAll('*')]
      .flatMap((part) => [...part.childNodes])
      .some((node) => fold(node.textContent ?? '') === folded && [node, node.nextSibling].some(standsApart));
  return (
    best((option) => labelOfOption(option) === exact) ??
    best((option) =>
      ['data-value', 'value', 'data-key'].some((name) => option.getAttribute(name) === wanted),
    ) ??
    best((option) =>
      [labelOfOption(option), option.ariaLabel].some((label) => label && fold(label) === folded),
    ) ??
    onlyOne(options.filter(hasPart))
  );
}

/** Whether the node is laid out as a box of its own, and not as a run of letters within a word. */
function standsApart(node: Node | null | undefined): boolean {
  return (
    node instanceof Element && (getComputedStyle(node).display !== 'inline' || node.matches('kbd, small'))
  );
}

function onlyOne(options: Element[]): Element | undefined {
  return options.length === 1 ? options[0] : undefined;
}
