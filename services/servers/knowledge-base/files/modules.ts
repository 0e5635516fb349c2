import { posix } from 'node:path';

const SCRIPT_IMPORT = /\b(?:from|import|require)\s?\(?['"]((?:\.\.?|[@~])\/[^'"\n]*)['"]/g;
const PYTHON_IMPORT = /^(?:from ([\w.]+) import\b|import ([\w.]+))/gm;

/** What a file and an import of it have in common. */
export function moduleOf(path: string): string {
  return path.replace(/\.([cm]?[jt]sx?|vue|svelte|py)$/, '').replace(/\/(index|__init__)?$/, '');
}

/** The module that a file means by a specifier. `@/` and `~/` stand for `src/` by convention. */
export function resolveModule(source: string, specifier: string): string {
  const isRelative = specifier.startsWith('.');
  return moduleOf(
    isRelative ? posix.join(posix.dirname(source), specifier) : specifier.replace(/^[@~]\//, 'src/'),
  );
}

/** Python's `..a.b` as the specifier `./../a/b`. */
export function pythonSpecifier(module: string): string {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  return (dots ? `./${'../'.repeat(dots - 1)}` : '') + module.slice(dots).replaceAll('.', '/');
}

/** A rough reading, which is enough to tell the files that many depend on. */
export function importedModules(source: string, text: string): string[] {
  const specifiers = source.endsWith('.py')
    ? [...text.matchAll(PYTHON_IMPORT)].map(([, from, whole = '']) => pythonSpecifier(from ?? whole))
    : [...text.matchAll(SCRIPT_IMPORT)].map(([, specifier = '']) => specifier);
  return [...new Set(specifiers.map((specifier) => resolveModule(source, specifier)))];
}
