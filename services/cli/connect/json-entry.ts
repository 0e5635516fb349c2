import { createScanner, findNodeAtLocation, type Node } from 'jsonc-parser';
import { parseJsonc, valueOf } from '../../base/json/jsonc.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EntryFormat } from './entry-format.ts';

// jsonc-parser's `modify` reformats neighbouring members and drops their comments, so this format
// splices the text itself.
export const jsonFormat: EntryFormat = {
  read(file, text, [section, name]) {
    const node = memberOf(objectsOf(file, text, section).servers, name);
    return node && valueOf(node);
  },

  write(file, text, [section, name], entry) {
    const { root, servers } = objectsOf(file, text, section);
    if (!root) return `${text}${JSON.stringify({ [section]: { [name]: entry } }, null, 2)}\n`;
    if (!servers) return insertFirst(text, root, section, { [name]: entry }, 1);
    const old = memberOf(servers, name);
    if (!old) return insertFirst(text, servers, name, entry, 2);
    return splice(text, old.offset, old.offset + old.length, layoutOf(text).render(entry, 2));
  },

  remove(file, text, [section, name]) {
    const { servers } = objectsOf(file, text, section);
    const property = memberOf(servers, name)?.parent;
    if (!property) return text;

    const end = property.offset + property.length;
    const start =
      property.offset -
      (/(\r?\n|(?<![ \t]))[ \t]*$/.exec(text.slice(0, property.offset).slice(-200))?.[0].length ?? 0);
    const ownComma = commaAt(text, end);
    if (ownComma !== undefined) return splice(splice(text, ownComma, ownComma + 1), start, end);
    const previous = servers?.children?.findLast(({ offset }) => offset < property.offset);
    const earlierComma = previous && commaAt(text, previous.offset + previous.length);
    const without = splice(text, start, end);
    return earlierComma === undefined ? without : splice(without, earlierComma, earlierComma + 1);
  },
};

function objectsOf(file: string, text: string, section: string): { root?: Node; servers?: Node } {
  const root = parseJsonc(file, text);
  const servers = memberOf(root, section);
  const wrong = [root, servers].find((node) => node && node.type !== 'object');
  if (!wrong) return { root, servers };
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${file}, line ${lineAt(text, wrong.offset)}: expected an object.`,
    'Correct the file; it has not been changed.',
  );
}

function memberOf(object: Node | undefined, name: string): Node | undefined {
  return object && findNodeAtLocation(object, [name]);
}

/**
 * Inserting at the front changes no other member, so removing the entry restores the file exactly.
 */
function insertFirst(text: string, object: Node, name: string, value: unknown, depth: number): string {
  const { lineBreak, render } = layoutOf(text);
  const closing = object.length === 2 ? lineBreak(depth - 1) : '';
  const member = `${lineBreak(depth)}${JSON.stringify(name)}: ${render(value, depth)}`;
  return splice(
    text,
    object.offset + 1,
    object.offset + 1,
    member + (object.children?.length ? ',' : closing),
  );
}

function layoutOf(text: string) {
  const indent = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const lineBreak = (depth: number): string => (text.includes('\r\n') ? '\r\n' : '\n') + indent.repeat(depth);
  const render = (value: unknown, depth: number): string =>
    JSON.stringify(value, null, indent).replaceAll('\n', lineBreak(depth));
  return { lineBreak, render };
}

/** Returns the offset of the next token if it is a comma. Comments are skipped. */
function commaAt(text: string, from: number): number | undefined {
  const scanner = createScanner(text, true);
  scanner.setPosition(from);
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : undefined;
}

function splice(text: string, start: number, end: number, inserted = ''): string {
  return text.slice(0, start) + inserted + text.slice(end);
}
