import { createRequire } from 'node:module';
import { Language, type Node, Parser } from 'web-tree-sitter';
import type { Grammar } from './languages.ts';

/** Error recovery can take minutes on text that only looks like the language. */
const PARSE_LIMIT_MS = 5000;

const { resolve } = createRequire(import.meta.url);
const parsers = new Map<Grammar, Promise<Parser>>();
let runtime: Promise<void> | undefined;

async function load(grammar: Grammar): Promise<Parser> {
  await (runtime ??= Parser.init());
  const language = await Language.load(resolve(`@repomix/tree-sitter-wasms/out/tree-sitter-${grammar}.wasm`));
  return new Parser().setLanguage(language);
}

/**
 * Passes the syntax tree to `read` and then frees it, because it lives in WebAssembly memory.
 * Returns undefined if parsing takes too long.
 */
export async function withTree<Value>(
  grammar: Grammar,
  text: string,
  read: (root: Node) => Value,
): Promise<Value | undefined> {
  const loading = parsers.get(grammar) ?? load(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  const deadline = performance.now() + PARSE_LIMIT_MS;
  const tree = parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return read(tree.rootNode);
  } finally {
    tree.delete();
  }
}
