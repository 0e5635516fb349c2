import type { Node } from 'web-tree-sitter';
import { type Chunk, cutAtMarks, type Mark } from './chunks.ts';
import { type ClassFact, classFacts } from './classes.ts';
import { type Grammar, grammarOf, isMarkdown } from './languages.ts';
import { withTree } from './parser.ts';
import { syntaxMarks } from './syntax-marks.ts';
import { markdownMarks, paragraphMarks } from './text-marks.ts';

interface Outline {
  marks: Mark[];
  classes: ClassFact[];
}

export async function chunkFile(
  source: string,
  lines: string[],
): Promise<{ chunks: Chunk[]; classes: ClassFact[] }> {
  const grammar = grammarOf(source);
  const parse = grammar === 'vue' ? outlineComponent : outlineCode;
  const { marks, classes } = (grammar && (await parse(lines.join('\n'), grammar))) ?? {
    marks: isMarkdown(source) ? markdownMarks(lines) : paragraphMarks(lines),
    classes: [],
  };
  return { chunks: cutAtMarks(lines, marks), classes };
}

function outlineCode(text: string, grammar: Grammar): Promise<Outline | undefined> {
  return withTree(grammar, text, (root) => ({ marks: syntaxMarks(root), classes: classFacts(root, text) }));
}

/**
 * The grammar for single-file components treats a script as raw text, so each script is parsed
 * separately.
 */
async function outlineComponent(text: string, grammar: Grammar): Promise<Outline | undefined> {
  const component = await withTree(grammar, text, (root) => ({
    blocks: root.namedChildren.map(({ startPosition }): Mark => ({
      row: startPosition.row,
      cut: 'always',
      scope: [],
    })),
    marks: syntaxMarks(root),
    scripts: root.namedChildren.filter(({ type }) => type === 'script_element').flatMap(scriptOf),
  }));
  if (!component) return undefined;

  const parts: Outline[] = [{ marks: [...component.blocks, ...component.marks], classes: [] }];
  for (const script of component.scripts) {
    const outline = await outlineCode('\n'.repeat(script.row) + script.text, script.grammar);
    if (outline) parts.push(outline);
  }
  return {
    marks: parts.flatMap(({ marks }) => marks).sort((a, b) => a.row - b.row),
    classes: parts.flatMap(({ classes }) => classes),
  };
}

function scriptOf(element: Node): { row: number; text: string; grammar: Grammar }[] {
  const body = element.namedChildren.find(({ type }) => type === 'raw_text');
  const language = /\blang=["']?(\w+)/.exec(element.firstChild?.text ?? '')?.[1] ?? 'js';
  const grammar = grammarOf(`script.${language}`);
  return body && grammar ? [{ row: body.startPosition.row, text: body.text, grammar }] : [];
}
