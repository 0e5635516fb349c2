import { parse, type ParserPlugin } from '@babel/parser';
import { isNode, type Node, type Program, VISITOR_KEYS } from '@babel/types';

export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  text: string;
}

export function parseScript(text: string, language: string, { fragment = false } = {}): Program {
  const plugins: ParserPlugin[] = ['decorators-legacy'];
  if (language.startsWith('ts')) plugins.push('typescript');
  // In a .ts file, <T>value is a cast.
  if (language !== 'ts') plugins.push('jsx');
  // A fragment may use `super`, private names and `await` of a context that is not there.
  return parse(text, { sourceType: 'module', plugins, errorRecovery: fragment, allowUndeclaredExports: true })
    .program;
}

export function childrenOf(node: Node): Node[] {
  const fields = node as unknown as Record<string, unknown>;
  return (VISITOR_KEYS[node.type] ?? []).flatMap((key) => fields[key]).filter(isNode);
}

/** The nodes that pass the test and lie in no other that does. */
export function outermost<Found extends Node>(root: Node, test: (node: Node) => node is Found): Found[];
export function outermost(root: Node, test: (node: Node) => boolean): Node[];
export function outermost(root: Node, test: (node: Node) => boolean): Node[] {
  return test(root) ? [root] : childrenOf(root).flatMap((child) => outermost(child, test));
}

export function rangeOf({ start, end }: Node): Range {
  return { start: start ?? 0, end: end ?? 0 };
}

export function contains(outer: Range, inner: Range): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

export function textOf(text: string, node: Node): string {
  const { start, end } = rangeOf(node);
  return text.slice(start, end);
}

export function applyEdits(text: string, edits: Edit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce((edited, edit) => edited.slice(0, edit.start) + edit.text + edited.slice(edit.end), text);
}
