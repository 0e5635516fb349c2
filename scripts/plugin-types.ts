import { readFileSync, writeFileSync } from 'node:fs';
import ts from 'typescript';

/**
 * The Vite plugin's public types refer only to Vite's, so the declarations of this one file are
 * enough.
 */
export function writePluginTypes(): void {
  const { outputText } = ts.transpileDeclaration(readFileSync('services/remote/vite/plugin.ts', 'utf8'), {});
  writeFileSync('dist/node/vite.d.ts', outputText);
}
