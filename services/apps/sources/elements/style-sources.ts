// Finds a compiled declaration in the files that it came from, where no source map says.
import { basename, dirname, join, resolve } from 'node:path';
import { type Declaration, declarationsOf, parseSheet, selectorKey, textKey } from './declarations.ts';
import type { ProjectFiles } from './project-files.ts';

const MAX_FILES = 200;
const STYLE_BLOCK = /<style\b[^<>]*>/gi;

export interface WrittenDeclaration extends Declaration {
  path: string;
}

/** The declarations of a file, or of its `<style>` blocks. `block` picks one of those. */
export function writtenIn(path: string, text: string, block?: number): WrittenDeclaration[] {
  const isMarkup = !/\.(?:p?css|postcss|s[ac]ss|less)$/.test(path);
  const parts = isMarkup
    ? styleBlocksOf(text).filter((_, index) => block === undefined || index === block)
    : [text];
  return parts
    .flatMap((part) => declarationsOf(parseSheet(part, !path.endsWith('.css'))))
    .map((declaration) => ({ ...declaration, path }));
}

/** Each block comes after as many empty lines as stand before it, so that its lines are those of the file. */
export function styleBlocksOf(markup: string): string[] {
  const blocks: string[] = [];
  let end = 0;
  for (const { 0: tag, index } of markup.matchAll(STYLE_BLOCK)) {
    const isInComment = markup.lastIndexOf('<!--', index) > markup.lastIndexOf('-->', index);
    if (index < end || isInComment) continue;
    const start = index + tag.length;
    end = Math.max(markup.indexOf('</style', start), start);
    blocks.push(markup.slice(0, start).replace(/[^\n]/g, '') + markup.slice(start, end));
  }
  return blocks;
}

/** A file's declarations, with those of the files that it imports in their places. */
export async function writtenWithImports(
  files: ProjectFiles,
  path: string,
  block?: number,
  seen = new Set<string>(),
): Promise<WrittenDeclaration[] | undefined> {
  if (seen.has(path)) return [];
  const text = seen.size < MAX_FILES ? await files.read(path) : undefined;
  if (text === undefined) return undefined;
  seen.add(path);
  const written: WrittenDeclaration[] = [];
  for (const declaration of writtenIn(path, text, block)) {
    const isImport = /^@(?:import|use|forward)$/.test(declaration.property);
    const [, name] = (isImport && /^(?:url\()?["']?([^"')\s]+)/.exec(declaration.value)) || [];
    if (!name) written.push(declaration);
    for (const candidate of name ? candidatesFor(name, path, await files.root()) : []) {
      const imported = await writtenWithImports(files, candidate, undefined, seen);
      for (const each of imported ?? []) written.push(each);
      if (imported) break;
    }
  }
  return written;
}

function candidatesFor(name: string, importer: string, root = dirname(importer)): string[] {
  const bases = [
    resolve(dirname(importer), name),
    join(root, name),
    join(root, name.replace(/^[@~]\//, 'src/')),
  ];
  for (let folder = dirname(importer); folder !== dirname(folder); folder = dirname(folder))
    bases.push(join(folder, 'node_modules', name.replace(/^~/, '')));
  return [...new Set(bases)].flatMap((base) => [
    base,
    ...['.scss', '.css', '.less', '/_index.scss', '/index.scss', '/index.css'].map((ending) => base + ending),
    join(dirname(base), `_${basename(base, '.scss')}.scss`),
  ]);
}

/**
 * The written declaration that `wanted`, one of `compiled`, came from. Where a mixin or `@apply` made it, this is the
 * line that brings it in. Where more than one could be meant, it is undefined.
 */
export function findWritten(
  wanted: Declaration,
  compiled: Declaration[],
  written: WrittenDeclaration[],
): { path: string; line: number } | undefined {
  const keys = new Set(wanted.selectors.map(selectorKey));
  const isInRule = ({ selectors }: Declaration): boolean =>
    selectors.length > 0 && selectors.every((selector) => keys.has(selectorKey(selector)));
  const conditionsOf = ({ atRules }: Declaration): string =>
    textKey(atRules.filter((rule) => /^@(?:media|container|supports) /.test(rule)).join());
  const hasValue = ({ value }: Declaration): boolean => textKey(value) === textKey(wanted.value);
  const hasConditions = (each: Declaration): boolean => conditionsOf(each) === conditionsOf(wanted);
  const [made, named] = [
    compiled.filter(({ property }) => property === wanted.property),
    written.filter(({ property }) => property === wanted.property),
  ];

  // Compilers keep the order, so equally many on both sides pair up.
  const tests = [
    [isInRule, hasValue, hasConditions],
    [isInRule, hasValue],
    [isInRule, hasConditions],
    [isInRule],
  ];
  for (const all of tests) {
    const passes = (each: Declaration): boolean => all.every((test) => test(each));
    const [outputs, inputs] = [made.filter(passes), named.filter(passes)];
    if (inputs.length > 0 && inputs.length === outputs.length) return inputs[outputs.indexOf(wanted)];
  }
  const bringers = written.filter((each) => /^@(?:include|apply)$/.test(each.property) && isInRule(each));
  const [bringer] = bringers;
  if (
    bringer &&
    bringers.every(({ path, ruleLine }) => path === bringer.path && ruleLine === bringer.ruleLine)
  )
    return {
      path: bringer.path,
      line: bringers.length === 1 && !named.some(isInRule) ? bringer.line : bringer.ruleLine,
    };
  // A tool may have renamed the selector in a way that is not known here.
  const [only, other] = named.filter(hasValue);
  return !other && made.filter(hasValue).length === 1 ? only : undefined;
}
