import { parse, type ParserPlugin } from '@babel/parser';
import { isNode, type Node, type Program, VISITOR_KEYS } from '@babel/types';
import { parse as parseComponent, type SFCBlock } from '@vue/compiler-sfc';

export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  text: string;
}

/** A file's scripts, with offsets and lines counted in the whole file. A `.vue` file can have two. */
export interface Syntax {
  programs: Program[];
  /** With its tags. */
  template?: Range;
  scriptSetup?: Range;
  /** `js`, `jsx`, `ts` or `tsx`. */
  language: string;
}

export function isVueFile(file: string): boolean {
  return file.endsWith('.vue');
}

/** Throws a SyntaxError whose message ends with the place. */
export function parseFile(file: string, text: string): Syntax {
  if (!isVueFile(file)) {
    const language = /\.[cm]?([jt]sx?)$/.exec(file)?.[1] ?? 'js';
    return { programs: [parseScript(text, language)], language };
  }

  const { descriptor, errors } = parseComponent(text, { filename: file, sourceMap: false });
  const [error] = errors;
  if (error) {
    const place = 'loc' in error && error.loc ? ` (${error.loc.start.line}:${error.loc.start.column})` : '';
    throw new SyntaxError(error.message + place);
  }
  const { script, scriptSetup, template } = descriptor;
  const language = scriptSetup?.lang ?? script?.lang ?? 'js';
  const inPlace = ({ loc, content }: SFCBlock): string =>
    text.slice(0, loc.start.offset).replace(/[^\n]/g, ' ') + content;
  const withTags = ({ loc, type }: SFCBlock): Range => ({
    start: text.lastIndexOf(`<${type}`, loc.start.offset - 1),
    end: text.indexOf('>', loc.end.offset) + 1,
  });
  return {
    programs: [script, scriptSetup].flatMap((block) => (block ? parseScript(inPlace(block), language) : [])),
    template: template && !template.src ? withTags(template) : undefined,
    scriptSetup: scriptSetup ? withTags(scriptSetup) : undefined,
    language,
  };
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
