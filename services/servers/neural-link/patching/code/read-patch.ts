import * as t from '@babel/types';
import { wordOf } from '../../../../apps/sources/outline.ts';
import { parseScript } from '../../../../apps/sources/syntax.ts';
import { messageOf } from '../../../../base/errors.ts';
import { ToolError } from '../../../../base/tool-error.ts';

/** The one thing that a patch's source defines. Its nodes' offsets count in `text`. */
export interface PatchSource {
  text: string;
  name?: string;
  value: t.Node;
  /** The whole declaration, method or property, if the source is more than an expression. */
  declaration?: t.Node;
}

/** A function can be written as a statement, an expression, or a member of an object or a class. */
const SETTINGS: [open: string, close: string, unwrap: (statements: t.Statement[]) => t.Node[]][] = [
  ['(', '\n)', expressionsOf],
  ['', '', (statements) => statements.filter((statement) => !t.isEmptyStatement(statement))],
  [
    '({',
    '\n})',
    (statements) =>
      expressionsOf(statements).flatMap((node) => (t.isObjectExpression(node) ? node.properties : [])),
  ],
  [
    '(class{',
    '\n})',
    (statements) => expressionsOf(statements).flatMap((node) => (t.isClass(node) ? node.body.body : [])),
  ],
];

export function readPatch(source: string, language: string): PatchSource {
  const code = source.trim().replace(/[;,]$/, '');
  let furthest = { offset: -1, message: '' };
  for (const [open, close, unwrap] of SETTINGS) {
    const text = open + code + close;
    try {
      const [node, another] = unwrap(parseScript(text, language, { fragment: true }).body);
      const patch = node && !another ? describe(node) : undefined;
      if (patch) return { ...patch, text };
      furthest = { offset: Infinity, message: '' };
    } catch (error) {
      // The reading that got furthest is the one that the author meant.
      const offset = ((error as { pos?: number }).pos ?? 0) - open.length;
      if (offset > furthest.offset) furthest = { offset, message: messageOf(error) };
    }
  }
  if (furthest.message)
    throw doesNotCompile(furthest.message.replace(/\((\d+):\d+\)$/, '(line $1 of source)'));
  throw new ToolError(
    'INVALID_ARGUMENT',
    'source must be one whole function, method or declaration. The old code stays.',
    'Start from what get_method_source returns. Put helpers inside the function; imports cannot be added.',
  );
}

export function doesNotCompile(cause: string): ToolError {
  return new ToolError(
    'INVALID_ARGUMENT',
    `The patch does not compile: ${cause}. The old code stays.`,
    'Correct the new code and call again.',
  );
}

function expressionsOf(statements: t.Statement[]): t.Node[] {
  return statements.flatMap((statement) => (t.isExpressionStatement(statement) ? statement.expression : []));
}

function describe(node: t.Node): Omit<PatchSource, 'text'> | undefined {
  const member = (key: t.Node | null | undefined, value: t.Node | null | undefined) =>
    value ? { name: key ? wordOf(key) : undefined, value, declaration: node } : undefined;
  if (t.isExportNamedDeclaration(node) || t.isExportDefaultDeclaration(node))
    return node.declaration ? describe(node.declaration) : undefined;
  if (t.isVariableDeclaration(node)) {
    const [only, another] = node.declarations;
    return another ? undefined : member(only?.id, only?.init);
  }
  if (t.isFunctionDeclaration(node) || t.isClassDeclaration(node)) return member(node.id, node);
  if (t.isMethod(node)) return member(node.key, node);
  if (t.isProperty(node)) return member(node.key, node.value);
  if (t.isAssignmentExpression(node)) return member(node.left, node.right);
  if (t.isLabeledStatement(node)) return member(node.label, expressionsOf([node.body])[0]);
  return t.isExpression(node) ? { value: node } : undefined;
}
