import { basename, extname } from 'node:path/posix';
import * as t from '@babel/types';
import { formatOf, parseFile } from './formats/index.ts';
import { childrenOf, type Range, rangeOf } from './syntax.ts';

/** Something in a file that has a name: the unit that is read and patched. Its range is the whole declaration. */
export interface Definition extends Range {
  /** Unique in the file: `Cart.addItem`, and `Cart.useEffect[1]` for the second of that name. */
  key: string;
  name: string;
  parent?: Definition;
  kind: 'function' | 'class' | 'value' | 'markup';
  /** A `displayName`, a `name` option, a store's id, or another name of a block. */
  aliases: string[];
  /** What stands for the name: an initializer, a function or class, a method. */
  value?: t.Node;
  /** The function in the value, under any wrappers such as `memo` or `useCallback`. */
  function?: t.Function;
}

/** Calls whose callbacks are worth a name although nothing is assigned from them. */
const LIFECYCLE = /^(use[A-Z]|on[A-Z]|watch)/;

/** In the order of the text, so a parent comes before its members. Throws if the file does not parse. */
export function outline(file: string, text: string): Definition[] {
  const { programs, blocks } = parseFile(file, text);
  const definitions: Definition[] = [];
  const counts = new Map<string, number>();

  const add = (name: string, parent: Definition | undefined, range: Range, value?: t.Node): Definition => {
    const path = parent ? `${parent.key}.${name}` : name;
    const count = counts.get(path) ?? 0;
    counts.set(path, count + 1);
    const key = count === 0 ? path : `${path}[${count}]`;
    const definition = { key, name, parent, ...range, ...(value ? describe(value) : MARKUP) };
    definitions.push(definition);
    return definition;
  };

  const visit = (node: t.Node, parent: Definition | undefined, statement: t.Node = node): void => {
    const named = nameOf(node);
    const isWorthy = named && (holdsCode(named.value) || (!parent && t.isVariableDeclarator(node)));
    const owner = isWorthy ? add(named.name, parent, rangeOf(statement), named.value) : parent;
    const label = displayNameOf(node);
    if (label) definitions.findLast(({ name }) => name === label.of)?.aliases.push(label.name);

    const isSingle = t.isExportDeclaration(node) || (t.isVariableDeclaration(node) && !node.declarations[1]);
    for (const child of childrenOf(node)) visit(child, owner, isSingle ? statement : child);
  };

  for (const program of programs) visit(program, undefined);
  for (const { name, aliases, start, end } of blocks) add(name, undefined, { start, end }).aliases = aliases;
  if (formatOf(file).isComponent)
    add(basename(file, extname(file)), undefined, { start: 0, end: text.length });
  return definitions;
}

const MARKUP: Pick<Definition, 'kind' | 'aliases'> = { kind: 'markup', aliases: [] };

function nameOf(node: t.Node): { name: string; value: t.Node } | undefined {
  const named = (key: t.Node | null | undefined, value: t.Node | null | undefined) => {
    const name = key && wordOf(key);
    return name && value ? { name, value } : undefined;
  };
  if (t.isFunctionDeclaration(node) || t.isClassDeclaration(node))
    return { name: node.id?.name ?? 'default', value: node };
  if (t.isVariableDeclarator(node)) return named(node.id, node.init);
  if (t.isMethod(node)) return named(node.key, node);
  if (t.isProperty(node)) return named(node.key, node.value);
  if (t.isExportDefaultDeclaration(node) && t.isExpression(node.declaration))
    return { name: ownNameOf(node.declaration) ?? 'default', value: node.declaration };
  if (!t.isExpressionStatement(node)) return undefined;

  const { expression } = node;
  if (t.isAssignmentExpression(expression)) return named(expression.left, expression.right);
  const call = t.isCallExpression(expression) ? named(expression.callee, expression) : undefined;
  return call && LIFECYCLE.test(call.name) ? call : undefined;
}

export function wordOf(node: t.Node): string | undefined {
  if (t.isIdentifier(node)) return node.name;
  if (t.isStringLiteral(node)) return node.value;
  if (t.isPrivateName(node)) return `#${node.id.name}`;
  return t.isMemberExpression(node) && !node.computed ? wordOf(node.property) : undefined;
}

/** The value itself, then what it is wrapped around: the arguments of its calls, and theirs. */
function layersOf(value: t.Node): t.Node[] {
  if (t.isTSAsExpression(value) || t.isTSSatisfiesExpression(value)) return layersOf(value.expression);
  return t.isCallExpression(value) ? [value, ...value.arguments.flatMap(layersOf)] : [value];
}

function ownNameOf(value: t.Node): string | undefined {
  return layersOf(value).find((layer) => t.isFunctionExpression(layer))?.id?.name;
}

function holdsCode(value: t.Node): boolean {
  return layersOf(value).some(
    (layer) =>
      t.isFunction(layer) ||
      t.isClass(layer) ||
      (t.isObjectExpression(layer) &&
        layer.properties.some(
          (member) => t.isMethod(member) || (t.isObjectProperty(member) && holdsCode(member.value)),
        )),
  );
}

function describe(value: t.Node): Pick<Definition, 'kind' | 'aliases' | 'value' | 'function'> {
  const layers = layersOf(value);
  const functions = layers.filter((layer) => t.isFunction(layer));
  // In watch(() => source, callback) the callback comes last; in memo(Component, areEqual), first.
  const isWatch = t.isCallExpression(value) && wordOf(value.callee) === 'watch';
  const found = functions.at(isWatch ? -1 : 0);
  const kind = found ? 'function' : layers.some((layer) => t.isClass(layer)) ? 'class' : 'value';
  const aliases = layers.flatMap((layer) => {
    if (t.isFunctionExpression(layer)) return layer.id?.name ?? [];
    if (t.isStringLiteral(layer)) return layer === value ? [] : layer.value;
    const members = t.isObjectExpression(layer) ? layer.properties : [];
    return members.flatMap((member) =>
      t.isObjectProperty(member) && wordOf(member.key) === 'name' && t.isStringLiteral(member.value)
        ? member.value.value
        : [],
    );
  });
  return { kind, aliases, value, function: found };
}

function displayNameOf(node: t.Node): { of: string; name: string } | undefined {
  if (!t.isAssignmentExpression(node) || !t.isMemberExpression(node.left)) return undefined;
  const { left, right } = node;
  const isLabel = wordOf(left) === 'displayName' && t.isStringLiteral(right);
  return isLabel ? { of: wordOf(left.object) ?? '', name: right.value } : undefined;
}
