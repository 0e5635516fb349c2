import {
  getNodeValue,
  type JSONPath,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import { lineAt } from '../text/text.ts';
import { ToolError } from '../tool-error.ts';

/** Decodes UTF-8 and drops a byte order mark. Set `keepBom` if the text will be written back to the file. */
export function decodeText(path: string, bytes: Uint8Array, { keepBom = false } = {}): string {
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: keepBom }).decode(bytes);
  } catch {
    throw new ToolError('INVALID_ARGUMENT', `${path} is not UTF-8 text.`, 'Save it again as UTF-8.');
  }
}

/**
 * Parses JSON that may have comments and trailing commas. Returns undefined for a file with no
 * value in it.
 */
export function parseJsonc(path: string, text: string): Node | undefined {
  const errors: ParseError[] = [];
  const tree = parseTree(text.replace(/^\uFEFF/, ' '), errors, {
    allowTrailingComma: true,
    allowEmptyContent: true,
  });
  const [first] = errors;
  if (!first) return tree;

  const problem = printParseErrorCode(first.error)
    .replace(/\B[A-Z]/g, ' $&')
    .toLowerCase();
  const found = text.slice(first.offset, first.offset + Math.min(first.length, 40));
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${path}, line ${lineAt(text, first.offset)}: ${problem}${found && ` at ${JSON.stringify(found)}`}.`,
    'Correct the file; it has not been changed.',
  );
}

/** The copy has plain objects, where the parser's have no prototype. */
export function valueOf(node: Node): unknown {
  return structuredClone(getNodeValue(node));
}

/** Of two equal keys, this finds the last, which is the one in force. */
export function nodeAt(root: Node | undefined, path: JSONPath): Node | undefined {
  return path.reduce<Node | undefined>((node, step) => {
    if (typeof step === 'number') return node?.type === 'array' ? node.children?.[step] : undefined;
    const members = node?.type === 'object' ? node.children : undefined;
    return members?.findLast(({ children }) => children?.[0]?.value === step)?.children?.[1];
  }, root);
}
