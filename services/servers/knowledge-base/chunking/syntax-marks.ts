import type { Node } from 'web-tree-sitter';
import { type Mark, MAX_LENGTH } from './chunks.ts';
import { definitionOf } from './definitions.ts';

/** A class up to this many characters is read more easily whole than member by member. */
const SMALL_CLASS_LENGTH = 400;
/** A constant of up to this many characters shares a chunk with its neighbours. */
const SMALL_VALUE_LENGTH = 150;
/**
 * Generated code can nest deeply enough to overflow the stack. Deeper code is cut by lines instead.
 */
const MAX_DEPTH = 40;

const PREAMBLE = /comment|^(decorator|attribute_item|annotation)$/;
const BODY = /body|block|declaration_list/;

interface Surroundings {
  scope: string[];
  depth: number;
  /** Whether an enclosing node is being kept in one chunk. */
  whole: boolean;
}

/**
 * Marks each definition together with the comments above it, and descends into nodes too long for
 * one chunk.
 */
export function syntaxMarks(root: Node): Mark[] {
  const marks: Mark[] = [];

  function markChildren(parent: Node, { scope, depth, whole }: Surroundings): void {
    const children = parent.namedChildren;
    let preamble: number | undefined;
    let lastRow = depth === 0 ? -1 : parent.startPosition.row;
    let afterDefinition = false;

    for (const [index, node] of children.entries()) {
      const { type, startPosition } = node;
      // In Dart's grammar, a function's body is a sibling of its signature.
      const next = children[index + 1];
      const { endPosition } = next?.type === 'function_body' ? next : node;
      if (preamble !== undefined && startPosition.row > lastRow + 2) preamble = undefined;
      if (PREAMBLE.test(type)) {
        const beginsBlock = startPosition.row > lastRow + (preamble === undefined ? 0 : 1);
        if (beginsBlock) {
          preamble = startPosition.row;
          if (!whole) marks.push({ row: preamble, cut: afterDefinition ? 'always' : 'ifFull', scope });
          afterDefinition = false;
        }
        lastRow = endPosition.row;
        continue;
      }

      const definition = definitionOf(node, depth === 0);
      const length = node.endIndex - node.startIndex;
      const row = preamble ?? startPosition.row;
      const standsAlone =
        definition && (definition.kind === 'value' ? length > SMALL_VALUE_LENGTH : endPosition.row > row);
      const inner = standsAlone ? [...scope, definition.name] : scope;
      if (type !== 'function_body') {
        const cut = whole ? 'never' : standsAlone || afterDefinition ? 'always' : 'ifFull';
        marks.push({ row, cut, symbol: definition?.name, scope: inner });
        afterDefinition = standsAlone === true;
      }
      preamble = undefined;
      lastRow = endPosition.row;

      if (depth >= MAX_DEPTH) continue;
      if (definition?.kind === 'container') {
        const body = bodyOf(definition.node);
        const staysWhole = whole || length <= SMALL_CLASS_LENGTH;
        if (body) markChildren(body, { scope: inner, depth: depth + 1, whole: staysWhole });
      } else if (length > MAX_LENGTH)
        markChildren(definition?.node ?? node, { scope: inner, depth: depth + 1, whole });
    }
  }

  markChildren(root, { scope: [], depth: 0, whole: false });
  return marks;
}

function bodyOf(node: Node): Node | undefined {
  const last = node.childForFieldName('body') ?? node.lastNamedChild;
  if (!last) return undefined;
  return BODY.test(last.type) ? last : bodyOf(last);
}
