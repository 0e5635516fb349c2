// In development, webpack can put each module into a string that its chunk evaluates under an address of its own.
import { attempt } from '../core/errors.ts';

const EVALUATED = /^eval\((?:__webpack_require__\.ts\()?(".*")\)+;$/gm;
const ADDRESS = /\/\/# sourceURL=(webpack-internal:\S+)\s*$/;

/** The code of a chunk's modules by their addresses, apart from those of libraries. */
export function evaluatedModulesIn(chunk: string): Map<string, string> {
  const modules = new Map<string, string>();
  for (const [, literal = ''] of chunk.includes('webpack-internal:') ? chunk.matchAll(EVALUATED) : []) {
    if (literal.slice(-400).includes('node_modules')) continue;
    const code = attempt(() => JSON.parse(literal) as string) ?? '';
    const [, url] = ADDRESS.exec(code.slice(-400).replace(/\n}$/, '')) ?? [];
    if (url) modules.set(url, code);
  }
  return modules;
}
