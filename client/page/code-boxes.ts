import { isSecret } from './aria.ts';
import { invalid } from './fields.ts';
import { focusedElement, isShown, lineageOf } from './tree.ts';
import type { FillCheck } from './types.ts';

const TEXT_INPUTS = 'input:read-write, input:disabled:not([type=checkbox], [type=radio])';
const MAX_DEPTH = 4;
const MAX_BOX_LENGTH = 6;

/** A row of small boxes that hold one code between them, such as a one-time password or a card number. */
export class CodeBoxes {
  /** The code without the spaces and dashes that a person would leave out. */
  readonly code: string;
  readonly #group: Element;
  readonly #first: number;
  /** For each character, the box that it belongs in. */
  readonly #places: number[];
  readonly #isSecret: boolean;

  private constructor(group: Element, field: HTMLInputElement, sizes: number[], code: string) {
    this.#group = group;
    this.#first = boxesIn(group).indexOf(field);
    this.#places = sizes.flatMap((size, box) => Array<number>(size).fill(box));
    this.#isSecret = isSecret(field);
    this.code = code;
  }

  /**
   * Returns the row of boxes that starts at this field, if the text is meant to be spread across
   * them.
   */
  static startingAt(field: Element, text: string): CodeBoxes | undefined {
    if (!(field instanceof HTMLInputElement)) return undefined;
    const code = text.replace(/[\s./-]/g, '');
    const { top, width, height } = field.getBoundingClientRect();
    const isSquare = width <= height * 1.6;
    const isSmall = field.maxLength > 0 && field.maxLength <= MAX_BOX_LENGTH;
    if (code.length < 2 || !(isSquare || (isSmall && code.length > field.maxLength))) return undefined;

    const isInRow = (box: Element): boolean =>
      box.parentElement === field.parentElement ||
      Math.abs(box.getBoundingClientRect().top - top) < height / 2;
    let longestRow = 0;
    for (const group of lineageOf(field).slice(1, MAX_DEPTH + 1)) {
      // Narrow fields in a table row hold separate values, so the search stops at the row.
      if (field.maxLength !== 1 && group.matches('tr, [role=row], html')) break;
      const all = boxesIn(group);
      const sizes = sizesOf(all.slice(all.indexOf(field)).filter(isInRow), isSquare, code);
      if (sum(sizes) >= code.length) return new CodeBoxes(group, field, sizes, code);
      longestRow = Math.max(longestRow, sizes.length);
    }
    if (longestRow < 3) return undefined;
    throw invalid(
      field,
      `starts a row of ${longestRow} boxes, which is too few for ${code.length} characters`,
    );
  }

  /** Puts the caret where a character goes. Returns false if that box has gone. */
  prepare(index: number): boolean {
    const box = this.#boxes()[this.#places[index] ?? -1];
    if (!box?.isConnected) return false;
    if (this.#places[index - 1] === this.#places[index]) return true;
    if (focusedElement() !== box) box.focus();
    box.select();
    return true;
  }

  check(): FillCheck {
    const used = this.#boxes().slice(0, (this.#places[this.code.length - 1] ?? 0) + 1);
    const held = used.map(({ value }) => value).join('');
    if (!this.#group.isConnected || used.length === 0 || held === this.code) return { outcome: 'taken' };
    return held
      ? { outcome: 'altered', value: this.#isSecret ? undefined : held }
      : { outcome: 'unknown', value: '' };
  }

  /** The boxes are looked up each time, because a page may replace them after each key. */
  #boxes(): HTMLInputElement[] {
    return boxesIn(this.#group).slice(this.#first);
  }
}

const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/**
 * Returns how many characters each box takes, or an empty list if the fields do not hold one code.
 */
function sizesOf(boxes: HTMLInputElement[], isSquare: boolean, code: string): number[] {
  const leading = (test: (box: HTMLInputElement) => boolean): HTMLInputElement[] => {
    const end = boxes.findIndex((box) => !test(box));
    return end < 0 ? boxes : boxes.slice(0, end);
  };
  const singles = leading(({ maxLength }) => maxLength === 1);
  if (singles.length > 1) return singles.map(() => 1);
  const twins = leading(({ offsetWidth }) => Math.abs(offsetWidth - (boxes[0]?.offsetWidth ?? 0)) < 2);
  if (isSquare && twins.length >= 4 && twins.length === code.length) return twins.map(() => 1);

  // Longer boxes may be separate fields, so only digits that fill them exactly are spread over them.
  const sizes = leading(({ maxLength }) => maxLength > 0 && maxLength <= MAX_BOX_LENGTH).map(
    (box) => box.maxLength,
  );
  const count = sizes.findIndex((_, at) => sum(sizes.slice(0, at + 1)) === code.length) + 1;
  return count > 1 && /^\d+$/.test(code) ? sizes.slice(0, count) : [];
}

function boxesIn(group: Element): HTMLInputElement[] {
  return [...(group.shadowRoot ?? group).querySelectorAll<HTMLInputElement>(TEXT_INPUTS)].filter(isShown);
}
