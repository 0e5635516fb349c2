import { isBehindLabel, isPresented, roleOf } from '../aria.ts';
import { elementOf, nodeOf, refOf } from '../refs.ts';
import {
  childrenOf,
  isFrame,
  isIgnored,
  isInline,
  isShown,
  lineageOf,
  parentOf,
  squash,
  textOf,
} from '../tree.ts';
import type { Outline } from '../types.ts';
import { Fold, foldRepeats } from './folds.ts';
import { lineOf } from './lines.ts';

/** How many repeated siblings to show. The outline uses the first level that fits. */
const FOLD_LEVELS = [Infinity, 12, 5, 2];
const LONGEST_JOINED_LINE = 400;

/**
 * A cursor has the form `SCOPE.START.OFFSET`: the ref of the element to read, the ref of the node
 * to start from, and the offset within a long text. It needs no stored state, and stays valid as
 * the page changes.
 */
export function outline(from: { ref?: string; cursor?: string }, maxLength: number): Outline {
  const [scopeRef = from.ref, startRef, offset = 0] = from.cursor?.split('.') ?? [];
  const scope = scopeRef ? elementOf(scopeRef) : document.documentElement;
  const start = startRef ? { node: nodeOf(startRef), offset: Number(offset) } : undefined;
  const write = (keep: number): Writer => new Writer(scope, keep, maxLength, start);
  // Nothing is folded after a cursor, because the caller wants to read what was left out.
  for (const keep of start ? [] : FOLD_LEVELS) {
    const writer = write(keep);
    if (!writer.next) return writer.result();
  }
  return write(start ? Infinity : 5).result();
}

/** Whether this text is in a label, and so already appears as its control's name. */
function namesControl({ parentElement }: Text): boolean {
  const control = parentElement?.closest('label')?.control;
  return control != null && isPresented(control) && !control.matches('[aria-label], [aria-labelledby]');
}

class Writer {
  /** The cursor for the content that did not fit. */
  next?: string;
  readonly #lines: string[] = [];
  readonly #frames: string[] = [];
  readonly #scope: Element;
  readonly #keep: number;
  /** The start node and its ancestors, kept until the walk reaches it. */
  #approach: Node[];
  #offset: number;
  #room: number;
  #text = '';
  #depth = 0;

  constructor(scope: Element, keep: number, room: number, start?: { node: Node; offset: number }) {
    this.#scope = scope;
    this.#keep = keep;
    this.#room = room;
    this.#approach = start ? [start.node, ...lineageOf(parentOf(start.node))] : [];
    this.#offset = start?.offset ?? 0;
    this.#visit(scope);
    this.#endText();
  }

  result(): Outline {
    const more = this.next ? [`… more follows [cursor=${this.next}]`] : [];
    return { text: [...this.#lines, ...more].join('\n'), frames: this.#frames };
  }

  #visit(node: Node): void {
    if (node === this.#approach[0]) this.#approach = [];
    if (node instanceof Text && !namesControl(node)) this.#addText(node);
    if (!(node instanceof Element) || isIgnored(node) || !isShown(node)) return;
    if (node.ariaHidden === 'true' && node !== this.#scope) return;
    if (this.#room < 0 && this.#approach.length === 0) {
      this.#stopAt(node);
      return;
    }

    if (node instanceof HTMLLabelElement && node.control && isBehindLabel(node.control)) {
      this.#endText();
      this.#addLine(lineOf(node.control).head ?? '');
    }
    const { head, isLeaf, isCell } = lineOf(node);
    if (head === undefined) {
      const isBlock = !isInline(node);
      if (isBlock) this.#endText();
      const count = this.#lines.length;
      this.#visitChildren(node);
      if (isBlock) this.#endText();
      if (isCell && this.#lines.length === count) this.#addLine('text:');
      return;
    }
    this.#endText();
    this.#addLine(head);
    if (isFrame(node)) this.#frames.push(refOf(node));
    if (isLeaf) return;
    const first = this.#lines.length;
    this.#depth++;
    this.#visitChildren(node);
    this.#endText();
    this.#depth--;
    this.#join(first, head.startsWith('row '));
  }

  #visitChildren(parent: Element): void {
    const all = childrenOf(parent);
    const from = this.#approach.length > 0 ? all.findIndex((child) => this.#approach.includes(child)) : 0;
    const children = all.slice(Math.max(from, 0));
    // Cells, and the spans of a sentence, look alike without being repeats.
    const mayFold = !parent.matches('tr, [role=row], p, pre, code');
    for (const item of mayFold ? foldRepeats(children, this.#keep) : children) {
      if (this.next) return;
      if (item instanceof Fold) this.#addFold(parent, item);
      else this.#visit(item);
    }
  }

  #addFold(parent: Element, fold: Fold): void {
    const elements = fold.elements.filter(isShown);
    const [first, last] = [elements[0], elements.at(-1)];
    if (!first || !last) return;
    const role = roleOf(first);
    const kind = /^(row|listitem|option|link|button|article|paragraph)$/.test(role)
      ? `${role}s`
      : 'like these';
    const range = `${JSON.stringify(textOf(first, 40))} to ${JSON.stringify(textOf(last, 40))}`;
    this.#endText();
    this.#addLine(`… ${elements.length} more ${kind}, ${range} [cursor=${refOf(parent)}.${refOf(first)}]`);
  }

  #addText(node: Text): void {
    const text = node.data.slice(this.#offset);
    const fits = text.length <= Math.max(this.#room, LONGEST_JOINED_LINE) && this.#room >= 0;
    const taken =
      fits || !text.trim() ? text : text.slice(0, Math.max(this.#room, 0)).replace(/\s\S{0,40}$/, '');
    this.#text += taken;
    this.#room -= taken.trim().length;
    if (taken !== text) this.#stopAt(node, this.#offset + taken.length);
    this.#offset = 0;
  }

  #endText(): void {
    const text = squash(this.#text);
    this.#text = '';
    if (!text) return;
    this.#room += text.length;
    this.#addLine(`text: ${text}`);
  }

  #addLine(content: string): void {
    const line = `${'  '.repeat(this.#depth)}- ${content}`;
    this.#lines.push(line);
    this.#room -= line.length + 1;
  }

  /** Puts a row's cells, or an element's only child, on the element's own line. */
  #join(first: number, isRow: boolean): void {
    const count = this.#lines.length - first;
    if (count === 0 || count > (isRow ? 40 : 1) || this.next) return;
    const children = this.#lines.slice(first);
    const indent = `${'  '.repeat(this.#depth + 1)}- `;
    if (children.some((line) => !line.startsWith(indent) || line.startsWith(`${indent}iframe`))) return;
    const joined = children.map((line) => line.slice(indent.length).replace(/^text: ?/, '')).join(' | ');
    if (joined.length > LONGEST_JOINED_LINE) return;
    this.#room += children.join('\n').length - joined.length;
    this.#lines.splice(first - 1, count + 1, `${this.#lines[first - 1] ?? ''}: ${joined}`);
  }

  #stopAt(node: Node, offset = 0): void {
    this.next = [refOf(this.#scope), refOf(node), ...(offset > 0 ? [offset] : [])].join('.');
  }
}
