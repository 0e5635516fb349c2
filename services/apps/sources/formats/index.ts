import type { SourceFormat, Syntax } from './format.ts';
import { script } from './script/index.ts';
import { styleSheet } from './style-sheet/index.ts';
import { svelte, svelteModule } from './svelte/index.ts';
import { vue } from './vue/index.ts';

const FORMATS = [vue, svelte, svelteModule, styleSheet];

/** A file that no other format claims is read as a script. */
export function formatOf(file: string): SourceFormat {
  return FORMATS.find((format) => format.matches(file)) ?? script;
}

/** Throws a SyntaxError whose message ends with the place. */
export function parseFile(file: string, text: string): Syntax {
  return formatOf(file).parse(file, text);
}
