import { isField, isSecret, isToggle, labelOf, valueOf } from './aria.ts';
import { heldBy, type Survey, survey } from './survey.ts';
import { isIgnored, isInline, isShown, lineageOf, linesOf, parentOf, shorten, squash } from './tree.ts';
import type { DomEffects } from './types.ts';
import { isBackground } from './work/work.ts';

const MAX_ENTRIES = 12;
const MAX_LENGTH = 200;
const MAX_STATES = 100;
const OPTIONS = { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true };
/** React copies a field's value, a password too, into its attribute. */
const UNTOLD_ATTRIBUTES = /^(value|id|tabindex|data-(v-|focus|hover).*|aria-(describedby|controls|owns))$/;

const isOwn = (node: Node): boolean =>
  lineageOf(node instanceof Element ? node : parentOf(node)).some(isIgnored);

/** Records what an action changes in the page, and tells it as the text that a person would see change. */
export class DomChanges {
  readonly #observer = new MutationObserver((records) => this.#take(records));
  readonly #before: Survey;
  readonly #title = document.title;
  readonly #added = new Set<Node>();
  readonly #removed: Node[] = [];
  readonly #passing: string[] = [];
  readonly #oldTexts = new Map<Element, string>();
  readonly #oldAttributes = new Map<Element, Map<string, string | null>>();
  readonly #restless = new Set<Node>();

  constructor(near: Element | undefined) {
    this.#before = survey(near);
    this.#observer.observe(document, OPTIONS);
    for (const { shadowRoot } of this.#before.shown)
      if (shadowRoot) this.#observer.observe(shadowRoot, OPTIONS);
  }

  stop(): void {
    this.#take(this.#observer.takeRecords());
    this.#observer.disconnect();
  }

  report(): DomEffects | undefined {
    const { shown, hidden } = this.#before;
    const isCalm = (element: Element): boolean => element.isConnected && !this.#restless.has(element);
    const revealed = [...hidden].filter((element) => isCalm(element) && isShown(element));
    const gone = new Set([...shown].filter((element) => isCalm(element) && !isShown(element)));
    const concealed = [...gone].filter(
      (element) => !gone.has(parentOf(element) ?? element.ownerDocument.head),
    );
    const fresh = new Set([...this.#added, ...revealed]);
    const isInFresh = (node: Node): boolean => lineageOf(parentOf(node)).some((step) => fresh.has(step));

    const arrived = [...fresh].filter((node) => node.isConnected && !isInFresh(node)).flatMap(wordsOf);
    const left = [...this.#removed, ...concealed.map((element) => element.cloneNode(true))].flatMap(wordsOf);
    const [added, removed] = [without(arrived, left), without(left, arrived)];
    const changed = [...this.#oldTexts].flatMap(([element, from]) => {
      if (fresh.has(element) || isInFresh(element) || !isShown(element)) return [];
      const to = phraseOf(element);
      if (!from && to) added.push(to);
      else if (from && !to) removed.push(from);
      return from && to && from !== to ? [excerpt(from, to)] : [];
    });
    added.push(...this.#passing.map((text) => `${shorten(text, MAX_LENGTH - 20)} (gone again)`));
    const states = this.#states((element) => !fresh.has(element) && !isInFresh(element));
    if (arrived.length > 0 && added.length + removed.length === 0) {
      const isReordered = arrived.join() !== left.join() || this.#removed.some((node) => node.isConnected);
      states.push(`${isReordered ? 'Reordered' : 'Drawn again'}: ${shorten(arrived.join(', '), MAX_LENGTH)}`);
    }
    return summarize({ added, changed, removed, states });
  }

  #take(records: MutationRecord[]): void {
    if (isBackground()) {
      for (const { type, target } of records) if (type === 'attributes') this.#restless.add(target);
      return;
    }
    const oldData = new Map<Node, string>();
    const holders = new Set<Element>();
    for (const record of records) {
      const { target, oldValue, attributeName } = record;
      if (isOwn(target)) continue;
      if (attributeName) this.#noteAttribute(target as Element, attributeName, oldValue);
      else if (record.type === 'childList' && !this.#noteChildren(record, oldData)) continue;
      else {
        if (oldValue !== null && !oldData.has(target)) oldData.set(target, oldValue);
        const holder = target instanceof Element ? target : parentOf(target);
        if (holder && !isField(holder)) holders.add(contextOf(holder));
      }
    }
    for (const holder of holders) {
      if (!this.#oldTexts.has(holder)) this.#oldTexts.set(holder, phraseOf(holder, oldData));
    }
  }

  /** Returns whether the record only replaces an element's text. */
  #noteChildren({ target, addedNodes, removedNodes }: MutationRecord, oldData: Map<Node, string>): boolean {
    const isText = (node: Node): boolean => node instanceof Text;
    if (
      target instanceof Element &&
      [...addedNodes, ...removedNodes].every(isText) &&
      target.childNodes.length < 2
    ) {
      if (!oldData.has(target))
        oldData.set(target, [...removedNodes].map((node) => node.textContent).join(''));
      return true;
    }
    for (const node of removedNodes) {
      if (!this.#added.delete(node)) {
        if (!this.#before.hidden.has(node as Element)) this.#removed.push(node);
      } else if (!node.isConnected && this.#passing.length < 3) this.#passing.push(...linesOf(node, 1));
    }
    for (const node of addedNodes) this.#added.add(node);
    return false;
  }

  #noteAttribute(element: Element, name: string, oldValue: string | null): void {
    if (UNTOLD_ATTRIBUTES.test(name) || this.#oldAttributes.size > MAX_STATES) return;
    const old = this.#oldAttributes.get(element) ?? new Map<string, string | null>();
    if (!old.has(name)) old.set(name, oldValue);
    this.#oldAttributes.set(element, old);
  }

  #states(isOld: (element: Element) => boolean): string[] {
    const values = [...this.#before.values].flatMap(([field, before]) => {
      if (!field.isConnected || !isField(field) || heldBy(field) === before) return [];
      if (isToggle(field)) return `${labelOf(field)}: ${field.checked ? 'checked' : 'unchecked'}`;
      if (isSecret(field)) return `${labelOf(field)}: ${field.value ? 'filled' : 'emptied'}`;
      return `${labelOf(field)}: value ${JSON.stringify(shorten(valueOf(field) ?? '', 100))}`;
    });
    const attributes = [...this.#oldAttributes].flatMap(([element, old]) => {
      if (!isOld(element) || !isShown(element)) return [];
      const changes = [...old].flatMap(([name, before]) =>
        attributeChange(name, before, element.getAttribute(name)),
      );
      return changes.length > 0 ? `${labelOf(element)}: ${changes.join(', ')}` : [];
    });
    const title = document.title === this.#title ? [] : [`title: ${JSON.stringify(document.title)}`];
    return [...title, ...values, ...attributes];
  }
}

function wordsOf(node: Node): string[] {
  const lines = linesOf(node);
  if (lines.length > 0 || !(node instanceof Element) || isIgnored(node)) return lines;
  return node.isConnected && !isShown(node) ? [] : [labelOf(node)];
}

/** In `Total: <b>3</b>`, the number means little without its sentence. */
function contextOf(element: Element): Element {
  const parent = element.parentElement;
  const hasOwnText = [...(parent?.childNodes ?? [])].some((node) => node instanceof Text && node.data.trim());
  return parent && isInline(element) && hasOwnText ? contextOf(parent) : element;
}

/** An element's own text with that of its inline children, as it is or as it was before `oldData` changed. */
function phraseOf(element: Element, oldData?: Map<Node, string>): string {
  const read = (node: Node): string => {
    const known = oldData?.get(node) ?? (node instanceof Text ? node.data : undefined);
    if (known !== undefined) return known;
    const isPart = node === element || (node instanceof Element && isInline(node));
    return isPart ? [...node.childNodes].map(read).join('') : ' ';
  };
  return squash(read(element));
}

/** Of long texts, the part from shortly before their first difference. */
function excerpt(from: string, to: string): { from: string; to: string } {
  let same = 0;
  while (same < to.length && from[same] === to[same]) same++;
  const cut = (text: string): string =>
    shorten(same > MAX_LENGTH / 2 ? `…${text.slice(same - 30)}` : text, MAX_LENGTH);
  return { from: cut(from), to: cut(to) };
}

function attributeChange(name: string, before: string | null, after: string | null): string[] {
  if (before === after) return [];
  if (name !== 'class')
    return [after === null ? `no ${name}` : after ? `${name}=${shorten(after, 60)}` : name];
  const [old, now] = [before?.match(/\S+/g) ?? [], after?.match(/\S+/g) ?? []];
  const changes = [
    ...without(now, old).map((added) => `+${added}`),
    ...without(old, now).map((lost) => `-${lost}`),
  ];
  return changes.length > 0 ? [`class ${changes.join(' ')}`] : [];
}

function without(lines: string[], others: string[]): string[] {
  const counts = new Map<string, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    counts.set(line, count - 1);
    return count <= 0;
  });
}

function summarize(all: Required<Omit<DomEffects, 'more'>>): DomEffects | undefined {
  const parts = Object.entries(all).filter(([, entries]) => entries.length > 0);
  if (parts.length === 0) return undefined;
  const cut = parts.filter(([, entries]) => entries.length > MAX_ENTRIES);
  const counts = cut.map(([part, entries]) => `${entries.length - MAX_ENTRIES} more ${part}`);
  const brief = (entry: string | object): unknown =>
    typeof entry === 'string' ? shorten(entry, MAX_LENGTH) : entry;
  return {
    ...Object.fromEntries(parts.map(([part, entries]) => [part, entries.slice(0, MAX_ENTRIES).map(brief)])),
    ...(cut.length > 0 && { more: `${counts.join(', ')}. take_snapshot shows the page.` }),
  };
}
