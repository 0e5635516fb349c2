import { parseScript, type Range } from '../../syntax.ts';
import { checkStyles } from '../check-styles.ts';
import type { SourceFormat, StyleBlock } from '../format.ts';

/** A block's tag starts a line. One that is indented is an element of the markup, as in `<svelte:head>`. */
const OPENING_TAG = /^<(script|style)\b((?:"[^"]{0,500}"|'[^']{0,500}'|[^"'>]){0,500})>/gm;
const RUNES_MODULE = /\.svelte\.([jt]s)$/;

interface Content extends Range {
  tag: string;
  language?: string;
}

/** A component. Its markup is all that lies outside its scripts and styles, so that is patched by text. */
export const svelte: SourceFormat = {
  matches: (file) => file.endsWith('.svelte'),
  isComponent: true,
  needsCompiler: true,

  parse(_, text) {
    const scripts = contentsOf(text).filter(({ tag }) => tag === 'script');
    const language = scripts.some((script) => script.language === 'ts') ? 'ts' : 'js';
    const programs = scripts.map(({ start, end }) =>
      parseScript(text.slice(0, start).replace(/[^\n]/g, ' ') + text.slice(start, end), language),
    );
    return { programs, blocks: [], styles: stylesOf(text), language };
  },

  check(_, text) {
    for (const style of stylesOf(text)) checkStyles(text, style);
  },
};

/** A `.svelte.js` or `.svelte.ts` file reads as a plain script, but the compiler rewrites each use of its state. */
export const svelteModule: SourceFormat = {
  matches: (file) => RUNES_MODULE.test(file),
  isComponent: false,
  needsCompiler: true,

  parse(file, text) {
    const language = RUNES_MODULE.exec(file)?.[1] ?? 'js';
    return { programs: [parseScript(text, language)], blocks: [], styles: [], language };
  },
};

function contentsOf(text: string): Content[] {
  const contents: Content[] = [];
  for (const { 0: opening, 1: tag = '', 2: attributes = '', index } of text.matchAll(OPENING_TAG)) {
    if (index < (contents.at(-1)?.end ?? 0)) continue;
    const start = index + opening.length;
    const end = text.indexOf(`</${tag}`, start);
    if (end === -1) throw new SyntaxError(`<${tag}> is not closed`);
    contents.push({ tag, start, end, language: /\blang=["']?(\w+)/.exec(attributes)?.[1] });
  }
  return contents;
}

function stylesOf(text: string): StyleBlock[] {
  return contentsOf(text).flatMap(({ tag, start, end, language = 'css' }) =>
    tag === 'style' ? { start, end, language } : [],
  );
}
