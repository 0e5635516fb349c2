import { PageError } from '../core/errors.ts';

const refs = new WeakMap<Node, string>();
const nodes = new Map<string, WeakRef<Node>>();
const collected = new FinalizationRegistry<string>((ref) => nodes.delete(ref));
let prefix = 'e';
let count = 0;

/**
 * The host gives each document its own prefix, so that an old ref can never match an element of a
 * later document.
 */
export function setRefPrefix(letters: string): void {
  prefix = letters;
}

export function refOf(node: Node): string {
  let ref = refs.get(node);
  if (!ref) {
    ref = `${prefix}${++count}`;
    refs.set(node, ref);
    nodes.set(ref, new WeakRef(node));
    collected.register(node, ref);
  }
  return ref;
}

export function nodeOf(ref: string): Node {
  const node = nodes.get(ref)?.deref();
  if (node?.isConnected) return node;
  const wasGiven = ref.startsWith(prefix) && Number(ref.slice(prefix.length)) <= count;
  throw new PageError(
    'NOT_FOUND',
    wasGiven ? `The ref ${ref} is dead: its element was removed from the page.` : `There is no ref ${ref}.`,
    'Get a new one from find_elements or take_snapshot.',
  );
}

export function elementOf(ref: string): Element {
  const node = nodeOf(ref);
  if (node instanceof Element) return node;
  throw new PageError('INVALID_ARGUMENT', `${ref} is not an element.`, 'Use a ref that a snapshot shows.');
}
