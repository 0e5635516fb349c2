import { posix } from 'node:path';

const SCRIPT_IMPORT = /\b(?:from|import|require)\s?\(?['"]((?:\.\.?|[@~])\/[^'"\n]*)['"]/g;
const PYTHON_IMPORT = /^(?:from ([\w.]+) import\b|import ([\w.]+))/gm;

/** Strips the extension and `/index`, so that a file's path and an import of it compare equal. */
export function moduleOf(path: string): string {
  return path.replace(/\.([cm]?[jt]sx?|vue|svelte|py)$/, '').replace(/\/(index|__init__)?$/, '');
}

/**
 * Resolves an import specifier in the file `source`. By convention, `@/` and `~/` stand for `src/`.
 */
export function resolveModule(source: string, specifier: string): string {
  const isRelative = specifier.startsWith('.');
  return moduleOf(
    isRelative ? posix.join(posix.dirname(source), specifier) : specifier.replace(/^[@~]\//, 'src/'),
  );
}

/** Converts a Python module such as `..a.b` to the specifier `./../a/b`. */
export function pythonSpecifier(module: string): string {
  const dots = /^\.*/.exec(module)?.[0].length ?? 0;
  return (dots ? `./${'../'.repeat(dots - 1)}` : '') + module.slice(dots).replaceAll('.', '/');
}

/**
 * Finds imports with regular expressions, which is accurate enough to tell which files are widely
 * used.
 */
export function importedModules(source: string, text: string): string[] {
  const specifiers = source.endsWith('.py')
    ? [...text.matchAll(PYTHON_IMPORT)].map(([, from, whole = '']) => pythonSpecifier(from ?? whole))
    : [...text.matchAll(SCRIPT_IMPORT)].map(([, specifier = '']) => specifier);
  return [...new Set(specifiers.map((specifier) => resolveModule(source, specifier)))];
}
