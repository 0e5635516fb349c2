import { isField, isSecret, valueOf } from './aria.ts';
import { codeEditorOf, isCodeInput } from './editors.ts';
import type { Filling } from './fields.ts';
import { isKeyCatcher, namesAround } from './surfaces.ts';
import { linesOf, shorten } from './tree.ts';
import type { FillCheck } from './types.ts';

const MAX_ADDED_NODES = 200;
const MAX_ECHO_LINES = 200;
const KEY_UP_MS = 200;

// This is saved before `setTimeout` is wrapped, so that Sightline's own waits do not count as the
// page's work.
const { setTimeout } = globalThis;

const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]/gu, '').toLowerCase();
const wordsOf = (text: string): string => ` ${text} `.replace(/[^\p{L}\p{N}]+/gu, ' ').toLowerCase();
const unspaced = (text: string): string => text.replace(/\s/g, '');

/** Tracks one text being entered into a field, and checks how the page handled it. */
export class TextEntry {
  readonly #field: Element;
  readonly #text: string;
  readonly #filling: Filling;
  readonly #before: string;
  readonly #listening = new AbortController();
  readonly #observer = new MutationObserver((records) => this.#noteAdded(records));
  readonly #added: Node[] = [];
  readonly #keyUp: Promise<true>;
  #wasRefused = false;
  #wasEntered = false;
  #announced?: string;

  constructor(field: Element, text: string, filling: Filling) {
    [this.#field, this.#text, this.#filling] = [field, text, filling];
    this.#before = this.#read();
    const { signal } = this.#listening;
    addEventListener('input', () => (this.#wasEntered = true), { capture: true, signal });
    addEventListener('beforeinput', (event) => (this.#wasRefused = event.defaultPrevented), { signal });
    this.#keyUp = new Promise((resolve) => {
      // The first listener runs after the page's own. The second covers a page that stops
      // propagation.
      addEventListener('keyup', () => resolve(true), { signal });
      addEventListener('keyup', () => setTimeout(resolve, 0, true), { capture: true, signal });
    });
    this.#observer.observe(field.getRootNode(), { subtree: true, childList: true, characterData: true });
  }

  /** Resolves to true once the page has handled `keyup`, or to false after KEY_UP_MS. */
  awaitKeyUp(): Promise<boolean> {
    return Promise.race([
      this.#keyUp,
      new Promise<false>((resolve) => setTimeout(resolve, KEY_UP_MS, false)),
    ]);
  }

  /**
   * Blurs a date picker, because most parse their text only then. Returns whether the field was
   * one.
   */
  leaveDatePicker(): boolean {
    const field = this.#field;
    if (!(field instanceof HTMLInputElement) || !/\d[-./ ]|\d:\d/.test(this.#text)) return false;
    const names = namesAround(field, 4);
    // Leaving the first field of a range would cancel it.
    if (!/date-?(?:picker|editor)|flatpickr|-picker-input/i.test(names) || /range/i.test(names)) return false;
    field.blur();
    return true;
  }

  /** Pastes the text, because code editors add indentation and closing brackets to typed text. */
  paste(): boolean {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', this.#text);
    const init = { clipboardData, bubbles: true, cancelable: true, composed: true };
    const before = this.#read();
    return !this.#field.dispatchEvent(new ClipboardEvent('paste', init)) || this.#read() !== before;
  }

  /** Whether the field dropped some of the text, as an input mask does that only understands single keys. */
  needsKeys(): boolean {
    const field = this.#field;
    if (!field.isConnected || !(field instanceof HTMLInputElement) || field.type === 'number') return false;
    const { value, maxLength } = field;
    if (lettersOf(value).includes(lettersOf(this.#text)) || this.#hasEcho()) return false;
    if (value === this.#before) return this.#wasRefused;
    return value !== '' && value.length !== maxLength;
  }

  /**
   * Fires `change` now and suppresses the browser's later one. A browser fires it only on blur, but
   * blurring would close suggestions and inline editors, and a later Enter would miss the field.
   */
  announceChange(): void {
    const field = this.#field;
    if (!field.isConnected || !isField(field) || isCodeInput(field) || !field.matches(':focus')) return;
    const { value } = field;
    if (value === (this.#announced ?? this.#before)) return;
    this.#announced = value;
    field.dispatchEvent(new Event('change', { bubbles: true }));

    const holding = new AbortController();
    const options = { capture: true, signal: holding.signal };
    const hold = (event: Event): void => {
      if (event.target !== field || !event.isTrusted) return;
      holding.abort();
      if (field.value === value) event.stopImmediatePropagation();
    };
    const root = field.getRootNode();
    (root instanceof ShadowRoot ? root : window).addEventListener('change', hold, options);
    for (const type of ['input', 'blur']) field.addEventListener(type, () => holding.abort(), options);
  }

  check(): FillCheck {
    const editor = isCodeInput(this.#field) ? codeEditorOf(this.#field) : undefined;
    if (editor?.isTerminal || (isKeyCatcher(this.#field) && this.#read() === ''))
      return { outcome: 'consumed' };
    if (editor) {
      // Only the lines in view are drawn, and wrapped lines are drawn as several.
      const [drawn, wanted] = [unspaced(editor.text()), unspaced(this.#text)];
      if (drawn === wanted || (editor.isPartial() && wanted.includes(drawn))) return { outcome: 'taken' };
    }
    const check = this.#filling.check();
    if (check.outcome === 'taken') return check;
    const rest = this.#read();
    const isLeftOver = rest === '' || (rest !== this.#before && this.#text.endsWith(rest));
    if (isLeftOver && this.#hasEcho()) {
      return { outcome: 'consumed', value: isSecret(this.#field) ? undefined : shorten(rest, 200) };
    }
    return rest === '' && this.#wasEntered ? { outcome: 'unknown', value: '' } : check;
  }

  stop(): void {
    this.#listening.abort();
    this.#observer.disconnect();
  }

  #read(): string {
    return valueOf(this.#field) ?? '';
  }

  /**
   * Whether the text has appeared elsewhere, such as in a tag or a chat message. An error that
   * quotes it does not count.
   */
  #hasEcho(): boolean {
    this.#noteAdded(this.#observer.takeRecords());
    const piece = this.#text.split(/[,;\n]/).find(lettersOf);
    if (!piece || this.#field.ariaInvalid === 'true') return false;
    return this.#added.some((node) => {
      const holder = node instanceof Element ? node : node.parentElement;
      if (!node.isConnected || this.#field.contains(node) || holder?.closest('[role=alert]')) return false;
      return wordsOf(linesOf(node, MAX_ECHO_LINES).join(' ')).includes(wordsOf(piece));
    });
  }

  #noteAdded(records: MutationRecord[]): void {
    for (const { type, target, addedNodes } of records) {
      for (const node of type === 'characterData' ? [target] : addedNodes) {
        if (this.#added.length < MAX_ADDED_NODES) this.#added.push(node);
      }
    }
  }
}
