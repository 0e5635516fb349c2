import { compileTemplate, parse, type SFCBlock, type SFCDescriptor } from '@vue/compiler-sfc';
import { messageOf } from '../../../../base/errors.ts';
import { parseScript, type Range } from '../../syntax.ts';
import { checkStyles } from '../check-styles.ts';
import type { Block, SourceFormat, StyleBlock } from '../format.ts';

/** A single-file component. It can have both a `<script>` and a `<script setup>`. */
export const vue: SourceFormat = {
  matches: (file) => file.endsWith('.vue'),
  isComponent: true,

  parse(file, text) {
    const descriptor = describe(file, text);
    const { script, scriptSetup, template } = descriptor;
    const language = languageOf(descriptor);
    const inPlace = ({ loc, content }: SFCBlock): string =>
      text.slice(0, loc.start.offset).replace(/[^\n]/g, ' ') + content;
    const withTags = ({ loc, type }: SFCBlock): Range => ({
      start: text.lastIndexOf(`<${type}`, loc.start.offset - 1),
      end: text.indexOf('>', loc.end.offset) + 1,
    });
    const blocks: Block[] = [];
    if (template && !template.src)
      blocks.push({ name: 'template', aliases: ['render'], kind: 'markup', ...withTags(template) });
    if (scriptSetup)
      blocks.push({ name: 'setup', aliases: ['script'], kind: 'script', ...withTags(scriptSetup) });
    return {
      programs: [script, scriptSetup].flatMap((block) =>
        block ? parseScript(inPlace(block), language) : [],
      ),
      blocks,
      styles: stylesOf(descriptor),
      language,
    };
  },

  check(file, text) {
    const descriptor = describe(file, text);
    for (const style of stylesOf(descriptor)) checkStyles(text, style);
    const { template } = descriptor;
    if (!template || template.lang) return;
    const [error] = compileTemplate({
      id: file,
      filename: file,
      source: template.content,
      compilerOptions: { expressionPlugins: languageOf(descriptor).startsWith('ts') ? ['typescript'] : [] },
    }).errors;
    if (error) throw new SyntaxError(messageOf(error));
  },

  withTags(block, content) {
    const [, open, tag] = /^(<(template|script)\b(?:"[^"]*"|[^">])*>)/.exec(block) ?? [];
    // A <template> with a directive or a slot's name is content, and not the block's own tag.
    const hasTags = new RegExp(`^<${tag}(?!\\s+(v-|#))`).test(content.trim());
    return hasTags ? content.trim() : `${open}\n${content}\n</${tag}>`;
  },
};

function describe(file: string, text: string): SFCDescriptor {
  const { descriptor, errors } = parse(text, { filename: file, sourceMap: false });
  const [error] = errors;
  if (!error) return descriptor;
  const place = 'loc' in error && error.loc ? ` (${error.loc.start.line}:${error.loc.start.column})` : '';
  throw new SyntaxError(error.message + place);
}

function languageOf({ script, scriptSetup }: SFCDescriptor): string {
  return scriptSetup?.lang ?? script?.lang ?? 'js';
}

function stylesOf({ styles }: SFCDescriptor): StyleBlock[] {
  return styles.map(({ loc, lang = 'css' }) => ({
    start: loc.start.offset,
    end: loc.end.offset,
    language: lang,
  }));
}
