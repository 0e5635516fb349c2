import * as t from '@babel/types';
import { excerptOf } from '../../../../apps/sources/find-code.ts';
import type { Syntax } from '../../../../apps/sources/formats/format.ts';
import { formatOf, parseFile } from '../../../../apps/sources/formats/index.ts';
import { type Definition, outline } from '../../../../apps/sources/outline.ts';
import { applyEdits, contains, type Edit, rangeOf, textOf } from '../../../../apps/sources/syntax.ts';
import { messageOf } from '../../../../base/errors.ts';
import { lineAt } from '../../../../base/text/text.ts';
import { ToolError } from '../../../../base/tool-error.ts';
import { inFormOf } from './function-forms.ts';
import { doesNotCompile, readPatch } from './read-patch.ts';
import { textEdit } from './text-edit.ts';

/** Replaces the definition named `key` with `source`. With `oldText`, it replaces that text instead. */
export interface Change {
  key: string;
  source: string;
  oldText?: string;
}

export interface Splice {
  /** The whole file afterwards. */
  text: string;
  language: string;
  line: number;
  before: string;
  after: string;
  /** The keys of the definitions that lay in the replaced one, and its own. */
  covers: string[];
  /** For a change of text: the key of the innermost definition around it. */
  within?: string;
  /** An error that is thrown on these lines of the new text counts as the change's fault. */
  blamedLines: [first: number, last: number];
}

/** Makes one change to a file's text, and throws unless the result compiles. */
export function splice(file: string, text: string, { key, source, oldText }: Change): Splice {
  return oldText === undefined
    ? spliceDefinition(file, text, key, source)
    : spliceText(file, text, oldText, source);
}

function spliceText(file: string, text: string, oldText: string, newText: string): Splice {
  const edit = textEdit(file, text, oldText, newText);
  const patched = applyEdits(text, [edit]);
  // A file in a language that is not understood here is left to the dev server's compiler.
  const syntax = parsedOrNot(file, text);
  if (syntax) requireCompiles(file, patched);

  const around = (syntax ? outline(file, text) : []).filter((definition) => contains(definition, edit));
  const [innermost] = around.toSorted((a, b) => a.end - a.start - (b.end - b.start));
  const { start, end } = innermost ?? edit;
  const line = lineAt(text, edit.start);
  return {
    text: patched,
    language: syntax?.styles.find((style) => contains(style, edit))?.language ?? syntax?.language ?? 'text',
    line,
    before: oldText,
    after: newText,
    covers: [],
    within: innermost?.key,
    blamedLines: [lineAt(patched, start), lineAt(patched, end + patched.length - text.length)],
  };
}

function parsedOrNot(file: string, text: string): Syntax | undefined {
  try {
    return parseFile(file, text);
  } catch {
    return undefined;
  }
}

function spliceDefinition(file: string, text: string, key: string, source: string): Splice {
  const definitions = outline(file, text);
  const target = definitions.find((definition) => definition.key === key);
  if (!target)
    throw new ToolError('CONFLICT', `${file} no longer has ${key}.`, 'Read it again with inspect_class.');

  const { language } = parseFile(file, text);
  const { line, source: before } = excerptOf(text, target);
  const fitted = fit(source, before, text);
  const edit = target.value
    ? codeEdit(text, target, target.value, fitted, language)
    : markupEdit(file, text, target, fitted);
  const patched = applyEdits(text, [edit]);
  requireCompiles(file, patched);

  const growth = patched.length - text.length;
  return {
    text: patched,
    language: target.kind === 'markup' ? 'html' : language,
    line,
    before,
    after: excerptOf(patched, { ...target, end: target.end + growth }).source,
    covers: definitions.filter((other) => contains(target, other)).map((other) => other.key),
    blamedLines: [line, lineAt(patched, target.end + growth)],
  };
}

export function spliceAll(file: string, text: string, changes: Change[]): string {
  return changes.reduce((patched, change) => {
    try {
      return splice(file, patched, change).text;
    } catch (error) {
      if (change.oldText === undefined) throw error;
      const cause = `The patch to ${change.key} in ${file} does not fit without the other patches to that file.`;
      throw new ToolError('CONFLICT', cause, 'Revert the later patch first, or all of the file.', {
        cause: error,
      });
    }
  }, text);
}

function codeEdit(text: string, target: Definition, value: t.Node, source: string, language: string): Edit {
  const patch = readPatch(source, language);
  const replace = (node: t.Node, replacement: string): Edit => ({ ...rangeOf(node), text: replacement });

  if (t.isFunction(patch.value) && target.function) {
    // A bare function takes the place of the function under any wrapper; a declaration, of the wrapper too.
    const dropsWrapper = target.function !== value && patch.declaration && t.isExpression(patch.value);
    const slot = { text, node: target.function };
    if (!dropsWrapper)
      return replace(target.function, inFormOf(slot, { text: patch.text, node: patch.value }));
  }
  if (!canStandFor(value, patch.value)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${target.key} is a ${target.kind}, and source is not. The old code stays.`,
      'Start from what get_method_source returns.',
    );
  }
  if (t.isClassDeclaration(value) && t.isClass(patch.value) && patch.value.id?.name !== value.id?.name)
    throw doesNotCompile(`the class must keep its name, ${target.name}`);
  return replace(value, textOf(patch.text, patch.value));
}

/** A call may give a function or a class, as `memo` does, but only where an expression can stand. */
function canStandFor(value: t.Node, patch: t.Node): boolean {
  if (t.isMethod(patch)) return false;
  if (!t.isFunction(value) && !t.isClass(value)) return true;
  return (t.isClass(value) && t.isClass(patch)) || (t.isExpression(value) && t.isCallExpression(patch));
}

/** Replaces a component's whole file, or one of its blocks, whose content may come without its tags. */
function markupEdit(file: string, text: string, { start, end, key }: Definition, source: string): Edit {
  const isBlock = parseFile(file, text).blocks.some(({ name }) => name === key);
  const block = isBlock ? formatOf(file).withTags?.(text.slice(start, end), source) : undefined;
  return { start, end, text: block ?? source };
}

/** Gives the source the file's line endings and indentation, so that a saved patch looks at home. */
function fit(source: string, before: string, text: string): string {
  const indentOf = (code: string): string =>
    /^[ \t]*/.exec(code.trimEnd().split('\n').at(-1) ?? '')?.[0] ?? '';
  const lines = source.split(/\r?\n/);
  // Indenting the lines of a template literal would change its value.
  const needsIndent = indentOf(source) === '' && !/`[^`\n]*\n[^`]*`/.test(source);
  const indent = needsIndent ? (/^[ \t]*/.exec(before)?.[0] ?? '') : '';
  return lines.map((line) => (line ? indent + line : line)).join(text.includes('\r\n') ? '\r\n' : '\n');
}

function requireCompiles(file: string, text: string): void {
  try {
    parseFile(file, text);
    formatOf(file).check?.(file, text);
  } catch (error) {
    throw doesNotCompile(`${messageOf(error)} in ${file}`);
  }
}

/** Patches the file on disk, whose imports may differ from those in the dev server's source map. */
export function transplant(
  file: string,
  texts: { original: string; onDisk: string },
  changes: Change[],
): string {
  let { original, onDisk } = texts;
  for (const change of changes) {
    const [running, saved] = [splice(file, original, change), splice(file, onDisk, change)];
    if (running.before !== saved.before) {
      throw new ToolError(
        'CONFLICT',
        `${change.key} on disk is not the code that was patched, so nothing was saved.`,
        'Make the change in an editor; the diff shows it.',
      );
    }
    [original, onDisk] = [running.text, saved.text];
  }
  return onDisk;
}
