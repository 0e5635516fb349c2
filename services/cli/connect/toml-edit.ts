// Changes single values in TOML text, and leaves the rest of it, comments included, as it is.
import { isDeepStrictEqual } from 'node:util';
import { type AST, getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { isRecord } from '../../base/json/json.ts';
import { splice } from '../../base/text/splice.ts';

type Key = (string | number)[];

interface Located<Node> {
  key: Key;
  node: Node;
}

export function parseToml(text: string): AST.TOMLProgram {
  return parseTOML(text.replace(/^\uFEFF/, ' '));
}

export function assignment(key: Key, value: unknown): string {
  const names = key.map((name) => (/^[\w-]+$/.test(String(name)) ? name : JSON.stringify(name)));
  return `${names.join('.')} = ${render(value)}`;
}

/** Turns the value `old` at `key` into `wanted`. Undefined stands for no value. */
export function editToml(text: string, key: Key, old: unknown, wanted: unknown): string {
  if (isDeepStrictEqual(old, wanted)) return text;
  if (isRecord(old) && isRecord(wanted)) {
    const names = new Set([...Object.keys(wanted), ...Object.keys(old)]);
    return [...names].reduce(
      (edited, name) => editToml(edited, [...key, name], old[name], wanted[name]),
      text,
    );
  }
  if (wanted === undefined) return removeToml(text, key);
  const { pairs, tables } = outline(text);
  const value = pairs.find((pair) => isDeepStrictEqual(pair.key, key))?.node.value;
  if (value?.type === 'TOMLArray' && Array.isArray(wanted)) return editList(text, value, wanted);
  if (value) return splice(text, ...value.range, render(wanted));

  const [table] = tables
    .filter((each) => startsWith(key, each.key))
    .sort((a, b) => b.key.length - a.key.length);
  if (!table) return text;
  const added = assignment(key.slice(table.key.length), wanted);
  const last = table.node.body.at(-1);
  if (table.node.type === 'TOMLInlineTable') {
    const at = last ? last.range[1] : table.node.range[0] + 1;
    return splice(text, at, at, last ? `, ${added}` : added);
  }
  const at = endOfLine(text, table.node.range[1]);
  return splice(text, at, at, (text.includes('\r\n') ? '\r\n' : '\n') + added);
}

/** Removes the tables and the assignments at or under `key`. */
export function removeToml(text: string, key: Key): string {
  const { pairs, tables } = outline(text);
  const table = tables.findLast((each) => each.node.type === 'TOMLTable' && startsWith(each.key, key));
  if (table) {
    const [start, end] = table.node.range;
    return removeToml(text.slice(0, start).replace(/\r?\n$/, '') + keepLinesApart(text, start, end), key);
  }
  const pair = pairs.find((each) => startsWith(each.key, key))?.node;
  if (!pair) return text;
  let [start, end] = pair.range;
  if (pair.parent.type === 'TOMLInlineTable') {
    const { body } = pair.parent;
    const index = body.indexOf(pair);
    if (index > 0) start = body[index - 1]?.range[1] ?? start;
    else end = body[1]?.range[0] ?? end;
  } else if (text.slice(end, endOfLine(text, end)).trim() === '') {
    start = text.slice(0, start).trimEnd().length;
  }
  return removeToml(splice(text, start, end), key);
}

/** Items are changed one by one, so that the comments between them stay. */
function editList(text: string, list: AST.TOMLArray, wanted: unknown[]): string {
  const last = list.elements.at(-1);
  if (!last || wanted.length < list.elements.length) return splice(text, ...list.range, render(wanted));
  const added = wanted.slice(list.elements.length).map((item) => `, ${render(item)}`);
  return list.elements.reduceRight(
    (edited, item, index) =>
      isDeepStrictEqual(getStaticTOMLValue(item), wanted[index])
        ? edited
        : splice(edited, ...item.range, render(wanted[index])),
    splice(text, last.range[1], last.range[1], added.join('')),
  );
}

/** Lists every table and assignment with its whole key. */
function outline(text: string) {
  const pairs: Located<AST.TOMLKeyValue>[] = [];
  const tables: Located<AST.TOMLTable | AST.TOMLInlineTable>[] = [];
  const visit = (node: AST.TOMLTable | AST.TOMLKeyValue, outer: Key): void => {
    const key = node.type === 'TOMLTable' ? node.resolvedKey : [...outer, ...getStaticTOMLValue(node.key)];
    if (node.type === 'TOMLKeyValue') pairs.push({ key, node });
    const table = node.type === 'TOMLTable' ? node : node.value;
    if (table.type !== 'TOMLTable' && table.type !== 'TOMLInlineTable') return;
    tables.push({ key, node: table });
    for (const pair of table.body) visit(pair, key);
  };
  for (const node of parseToml(text).body[0].body) visit(node, []);
  return { pairs, tables };
}

/** JSON's syntax for strings, numbers and booleans is also valid TOML. */
function render(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(render).join(', ')}]`;
  if (!isRecord(value)) return JSON.stringify(value);
  const members = Object.entries(value).map(([name, member]) => assignment([name], member));
  return `{ ${members.join(', ')} }`;
}

function startsWith(key: Key, start: Key): boolean {
  return start.every((step, index) => key[index] === step);
}

function endOfLine(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

/** Returns the text after a removed table, without its first line break unless that would join two lines. */
function keepLinesApart(text: string, start: number, end: number): string {
  const after = text.slice(end);
  const hadBlankLineBefore = /(^|\n\r?\n)$/.test(text.slice(0, start).slice(-3));
  return hadBlankLineBefore || /^\r?\n$/.test(after) ? after.replace(/^\r?\n/, '') : after;
}
