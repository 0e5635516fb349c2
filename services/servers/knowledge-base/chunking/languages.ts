import { posix } from 'node:path';

/** Each language is named after its tree-sitter grammar. */
const EXTENSIONS = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js mjs cjs jsx',
  vue: 'vue svelte',
  python: 'py pyi',
  go: 'go',
  rust: 'rs',
  java: 'java',
  c: 'c',
  cpp: 'h cc cpp cxx hh hpp hxx',
  c_sharp: 'cs',
  php: 'php',
  ruby: 'rb rake',
  swift: 'swift',
  dart: 'dart',
  solidity: 'sol',
  css: 'css scss less',
};

export type Grammar = keyof typeof EXTENSIONS;

const GRAMMARS = new Map<string, Grammar>(
  Object.entries(EXTENSIONS).flatMap(([grammar, extensions]) =>
    extensions.split(' ').map((extension) => [`.${extension}`, grammar as Grammar] as const),
  ),
);

export function grammarOf(source: string): Grammar | undefined {
  return GRAMMARS.get(posix.extname(source).toLowerCase());
}

export function isMarkdown(source: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(source);
}
