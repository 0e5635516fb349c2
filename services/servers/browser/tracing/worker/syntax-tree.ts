import { createRequire } from 'node:module';
import type { File } from '@babel/types';
import type { LoadedScript } from './loaded-script.ts';

const load = createRequire(import.meta.url);
const trees = new WeakMap<LoadedScript, File | undefined>();

/** Babel takes a third of a second to load, and many traces do not need it. */
export const babel = () => ({
  ...(load('@babel/parser') as typeof import('@babel/parser')),
  traverse: (load('@babel/traverse') as typeof import('@babel/traverse')).default,
});

/** Undefined if Babel cannot parse the script. */
export function syntaxTreeOf(script: LoadedScript): File | undefined {
  if (!trees.has(script)) {
    try {
      trees.set(
        script,
        babel().parse(script.code, { sourceType: 'unambiguous', errorRecovery: true, attachComment: false }),
      );
    } catch {
      trees.set(script, undefined);
    }
  }
  return trees.get(script);
}

export const contains = (
  { start, end }: { start?: number | null; end?: number | null },
  offset: number,
): boolean => (start ?? 0) <= offset && offset < (end ?? 0);
