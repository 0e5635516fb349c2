// Splits a probe's expression into the app's values that it reads, and a formula over copies of them.
import type { NodePath } from '@babel/traverse';
import type { ProbePath } from '../../../../../client/tracing/types.ts';
import { messageOf } from '../../../../base/errors.ts';
import { babel } from './syntax-tree.ts';

const BUILT_INS = new Set([
  ...['undefined', 'NaN', 'Infinity', 'isNaN', 'isFinite', 'parseInt', 'parseFloat'],
  ...['Array', 'Boolean', 'Date', 'JSON', 'Map', 'Math', 'Number', 'Object', 'RegExp', 'Set', 'String'],
  ...['encodeURIComponent', 'decodeURIComponent'],
]);
/** A formula reads its operands and the time of the hit under these names. */
export const [OPERAND, NOW] = ['$operand', '$now'];

export interface NamedPath {
  name: string;
  keys: ProbePath['keys'];
}

export type Expression =
  | { kind: 'refused'; cause: string }
  | { kind: 'path'; paths: [NamedPath] }
  | { kind: 'formula'; paths: NamedPath[]; formula: string };

class Refusal extends Error {}

export function compileExpression(text: string): Expression {
  try {
    // This throws unless the text is exactly one expression, so nothing can follow the bracket below.
    babel().parseExpression(text);
    return split(`(${text}\n)`);
  } catch (error) {
    const cause = error instanceof Refusal ? error.message : `it is not an expression (${messageOf(error)})`;
    return { kind: 'refused', cause };
  }
}

function split(code: string): Expression {
  const paths: NamedPath[] = [];
  const edits: { start: number; end: number; text: string }[] = [];
  const replace = ({ node }: NodePath, text: string): number =>
    edits.push({ start: node.start ?? 0, end: node.end ?? 0, text });
  let whole: NamedPath | undefined;

  const take = (root: NodePath, name: string): void => {
    if (root.key === 'callee' || root.key === 'tag')
      throw new Refusal(
        `a probe calls none of the page's functions, such as ${name}; probe a line inside it`,
      );
    if (root.parentPath?.isBinaryExpression({ operator: 'instanceof' }) && root.key === 'right')
      throw new Refusal("a probe cannot test for the app's classes; read the value itself");
    const { end, keys } = memberChain(root);
    const path = { name, keys };
    if (end.parentPath?.isExpressionStatement() && end.parentPath.parentPath.isProgram()) whole = path;
    const operand = `${OPERAND}(${paths.push(path) - 1})`;
    replace(end, root.parentPath?.isObjectProperty({ shorthand: true }) ? `${name}: ${operand}` : operand);
  };
  const refuseChange = (): never => {
    throw new Refusal('it has a side effect');
  };
  const { parse, traverse } = babel();
  traverse(parse(code), {
    AssignmentExpression: refuseChange,
    UpdateExpression: refuseChange,
    UnaryExpression({ node }) {
      if (node.operator === 'delete') refuseChange();
    },
    ThisExpression: (path) => take(path, 'this'),
    ReferencedIdentifier(path) {
      const { name } = path.node;
      if (path.scope.getBinding(name)) return;
      if (!BUILT_INS.has(name)) take(path, name);
      else if (name === 'Date') useTimeOfHit(path, replace);
    },
  });
  if (whole) return { kind: 'path', paths: [whole] };
  const formula = edits
    .toSorted((first, second) => second.start - first.start)
    .reduce((text, edit) => text.slice(0, edit.start) + edit.text + text.slice(edit.end), code);
  return { kind: 'formula', paths, formula };
}

/** Follows `a.b[0].c` as far as its keys are fixed. A method stays in the formula, to be called on the copy. */
function memberChain(root: NodePath): { end: NodePath; keys: NamedPath['keys'] } {
  const keys: NamedPath['keys'] = [];
  let end = root;
  for (
    let member = end.parentPath;
    end.key === 'object' && member?.key !== 'callee';
    member = end.parentPath
  ) {
    if (!member?.isMemberExpression() && !member?.isOptionalMemberExpression()) break;
    const { property, computed, optional } = member.node;
    if (!computed && property.type !== 'Identifier') throw new Refusal('a probe cannot read a private field');
    if (property.type === 'Identifier' && !computed)
      keys.push({ key: property.name, optional: optional === true });
    else if (property.type === 'StringLiteral' || property.type === 'NumericLiteral')
      keys.push({ key: String(property.value), optional: optional === true });
    else break;
    end = member;
  }
  return { end, keys };
}

/** A formula is computed after the action, but `Date.now()` and `new Date()` mean the moment of the hit. */
function useTimeOfHit(date: NodePath, replace: (path: NodePath, text: string) => unknown): void {
  const parent = date.parentPath;
  if (parent?.isNewExpression() && date.key === 'callee' && parent.node.arguments.length === 0)
    replace(parent, `new Date(${NOW})`);
  if (parent?.matchesPattern('Date.now') && parent.key === 'callee' && parent.parentPath)
    replace(parent.parentPath, NOW);
}
