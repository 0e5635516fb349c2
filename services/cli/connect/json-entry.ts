import type { Node } from 'jsonc-parser';
import { editJsonc } from '../../base/json/jsonc-edit.ts';
import { nodeAt, parseJsonc, valueOf } from '../../base/json/jsonc.ts';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { EntryFormat } from './entry-format.ts';

export const jsonFormat: EntryFormat = {
  read(file, text, key) {
    const node = nodeAt(parse(file, text, key[0]), key);
    return node && valueOf(node);
  },

  write(file, text, key, entry) {
    parse(file, text, key[0]);
    return editJsonc(text, key, entry);
  },

  remove(file, text, key) {
    parse(file, text, key[0]);
    return editJsonc(text, key, undefined);
  },
};

/** Throws unless the file, and its list of servers if it has one, are objects. */
function parse(file: string, text: string, section: string): Node | undefined {
  const root = parseJsonc(file, text);
  const wrong = [root, nodeAt(root, [section])].find((node) => node && node.type !== 'object');
  if (!wrong) return root;
  throw new ToolError(
    'INVALID_ARGUMENT',
    `${file}, line ${lineAt(text, wrong.offset)}: expected an object.`,
    'Correct the file; it has not been changed.',
  );
}
