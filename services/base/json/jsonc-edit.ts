// Edits JSON with comments in place. jsonc-parser's `modify` reformats the neighbours of a value, and drops or
// moves their comments.
import { isDeepStrictEqual } from 'node:util';
import { diffArrays } from 'diff';
import { createScanner, type JSONPath, type Node } from 'jsonc-parser';
import { splice } from '../text/splice.ts';
import { isRecord } from './json.ts';
import { nodeAt, parseJsonc, valueOf } from './jsonc.ts';

const EDITED = 'The edited text';

/**
 * Sets the value at `path`, or removes it if `value` is undefined. Objects and lists change member by member, so
 * the comments in them stay. The text must parse, and so does the result.
 */
export function editJsonc(text: string, path: JSONPath, value: unknown): string {
  const wanted: unknown = value === undefined ? undefined : JSON.parse(JSON.stringify(value));
  const edited = edit(text, path, wanted);
  const node = nodeAt(parseJsonc(EDITED, edited), path);
  if (isDeepStrictEqual(node && valueOf(node), wanted)) return edited;
  throw new Error(`${path.join('.')} could not be edited in place.`);
}

function edit(text: string, path: JSONPath, value: unknown): string {
  const root = parseJsonc(EDITED, text);
  const node = nodeAt(root, path);
  // Removing one of two equal keys would bring the other into force, so this repeats.
  if (value === undefined) return node ? edit(remove(text, node), path, value) : text;
  if (!root) {
    const { lineBreak } = layoutOf(text);
    const gap = /(^\uFEFF?|\n)$/.test(text.slice(-2)) ? '' : lineBreak;
    return edit(`${text}${gap}{}${lineBreak}`, path, value);
  }
  if (!node) {
    const [parentPath, name] = [path.slice(0, -1), String(path.at(-1))];
    const parent = nodeAt(root, parentPath);
    if (!parent) return edit(text, parentPath, { [name]: value });
    return insert(text, parent, parent.children?.length ?? 0, value, `${JSON.stringify(name)}: `);
  }

  const old = valueOf(node);
  if (isDeepStrictEqual(old, value)) return text;
  if (Array.isArray(old) && Array.isArray(value)) return editList(text, path, old, value);
  if (isRecord(old) && isRecord(value)) {
    const names = new Set([...Object.keys(value), ...Object.keys(old)]);
    return [...names].reduce((edited, name) => edit(edited, [...path, name], value[name]), text);
  }
  return splice(text, node.offset, endOf(node), JSON.stringify(value));
}

function editList(text: string, path: JSONPath, old: unknown[], wanted: unknown[]): string {
  const changes = diffArrays(old, wanted, { comparator: isDeepStrictEqual });
  const listIn = (current: string): Node => nodeAt(parseJsonc(EDITED, current), path) as Node;
  let edited = text;
  let index = 0;
  let outgoing = 0;
  const dropOutgoing = (): void => {
    for (; outgoing > 0; outgoing--) edited = remove(edited, listIn(edited).children?.[index] as Node);
  };
  for (const { added, removed, value: items } of changes) {
    if (removed) outgoing += items.length;
    else if (!added) {
      dropOutgoing();
      index += items.length;
    } else {
      for (const item of items) {
        // An item that takes another's place is written over it, beside its comment.
        edited =
          outgoing > 0 ? edit(edited, [...path, index], item) : insert(edited, listIn(edited), index, item);
        outgoing = Math.max(0, outgoing - 1);
        index++;
      }
    }
  }
  dropOutgoing();
  return edited;
}

/** The new member goes after the comments on the line of the one before it, which belong to that one. */
function insert(text: string, container: Node, index: number, value: unknown, label = ''): string {
  const { lineBreak, step } = layoutOf(text);
  const siblings = container.children ?? [];
  const previous = siblings[index - 1];
  const comma = previous && commaAfter(text, previous);
  const from = comma === undefined ? (previous ? endOf(previous) : container.offset + 1) : comma + 1;
  const { end, endsLine } = commentsAfter(text, from);
  const needsComma = previous !== undefined && comma === undefined;
  const ownComma = comma !== undefined || index < siblings.length ? ',' : '';

  if (!endsLine && (siblings.length > 0 || container.type === 'array')) {
    const member = label + JSON.stringify(value) + ownComma;
    if (needsComma) return splice(text, end, end, `, ${member}`);
    return splice(text, from, from, previous ? ` ${member}` : member + (ownComma && ' '));
  }
  const outer = indentAt(text, container.offset);
  const model = siblings.find(({ offset }) => text.lastIndexOf('\n', offset) > container.offset);
  const indent = model ? indentAt(text, model.offset) : outer + step;
  const rendered = JSON.stringify(value, null, step).replaceAll('\n', lineBreak + indent);
  const lines = lineBreak + indent + label + rendered + ownComma + (endsLine ? '' : lineBreak + outer);
  return splice(splice(text, end, end, lines), from, from, needsComma ? ',' : '');
}

/** Removes a member and one comma. The comments around it stay. */
function remove(text: string, value: Node): string {
  const member = value.parent?.type === 'property' ? value.parent : value;
  const container = member.parent as Node;
  const siblings = container.children ?? [];
  const previous = siblings[siblings.indexOf(member) - 1];
  const ownComma = commaAfter(text, member);
  const rest = ownComma === undefined ? text : splice(text, ownComma, ownComma + 1);

  let [start, end] = [member.offset, endOf(member)];
  while (isBlank(rest[start - 1])) start--;
  while (isBlank(rest[end])) end++;
  const startsLine = rest[start - 1] === '\n';
  if (startsLine && /[\r\n]/.test(rest.charAt(end))) start -= rest[start - 2] === '\r' ? 2 : 1;
  else if (startsLine || (!previous && siblings.length > 1)) start = member.offset;
  else end = endOf(member);
  const without = splice(rest, start, end);

  const earlierComma = ownComma === undefined && previous ? commaAfter(text, previous) : undefined;
  if (earlierComma !== undefined) return splice(without, earlierComma, earlierComma + 1);
  const closer = endOf(container) - 1 - (text.length - without.length);
  const isEmpty = without.slice(container.offset + 1, closer).trim() === '';
  return isEmpty ? splice(without, container.offset + 1, closer) : without;
}

const endOf = ({ offset, length }: Node): number => offset + length;
const isBlank = (character?: string): boolean => character === ' ' || character === '\t';

function layoutOf(text: string): { lineBreak: string; step: string } {
  return { lineBreak: text.includes('\r\n') ? '\r\n' : '\n', step: /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ' };
}

function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', offset) + 1, offset))?.[0] ?? '';
}

/** Returns the offset of the next token if it is a comma. Comments are skipped. */
function commaAfter(text: string, node: Node): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(node));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

/** Finds the end of the comments that follow on the same line, and whether the line ends with them. */
function commentsAfter(text: string, from: number): { end: number; endsLine: boolean } {
  const scanner = createScanner(text, false);
  scanner.setPosition(from);
  for (let end = from; ;) {
    scanner.scan();
    const first = text.charAt(scanner.getTokenOffset());
    if (first === '\r' || first === '\n') return { end: scanner.getTokenOffset(), endsLine: true };
    if (first === '/') end = scanner.getPosition();
    else if (!isBlank(first)) return { end, endsLine: false };
  }
}
