import * as t from '@babel/types';
import { rangeOf, textOf } from '../../../../apps/sources/syntax.ts';

export interface Written {
  text: string;
  node: t.Function;
}

/** Writes a function in the form of the one that it replaces, keeping that one's name and modifiers. */
export function inFormOf(slot: Written, patch: Written): string {
  const { text, node } = patch;
  const isArrow = t.isArrowFunctionExpression(node);
  if (isArrow && t.isExpression(slot.node)) return textOf(text, node);

  const signature = signatureOf(patch);
  const body = t.isBlockStatement(node.body)
    ? textOf(text, node.body)
    : `{ return ${textOf(text, node.body)}; }`;
  const async = node.async ? 'async ' : '';
  const star = node.generator ? '*' : '';
  if (t.isMethod(slot.node)) {
    const head = slot.text.slice(rangeOf(slot.node).start, rangeOf(slot.node.key).start);
    const modifiers = head.replace(/\basync\s+|\*\s*|\[\s*$/g, '');
    const key = textOf(slot.text, slot.node.key);
    return `${modifiers}${async}${star}${slot.node.computed ? `[${key}]` : key}${signature} ${body}`;
  }
  // An arrow's `this` is that of its surroundings, which the code around it counts on.
  if (t.isArrowFunctionExpression(slot.node) && !node.generator && !usesOwnThis(patch, slot))
    return `${async}${signature} => ${body}`;
  const name = 'id' in slot.node ? (slot.node.id?.name ?? '') : '';
  return `${async}function${star} ${name}${signature} ${body}`;
}

/** Type parameters, parameters and return type, as they were written. */
function signatureOf({ text, node }: Written): string {
  const name = t.isMethod(node) ? node.key : 'id' in node ? node.id : undefined;
  const start = name ? rangeOf(name).end : rangeOf(node).start;
  const bodyStart = (node.body.extra?.parenStart as number | undefined) ?? rangeOf(node.body).start;
  const head = text
    .slice(start, bodyStart)
    .replace(/=>\s*$/, '')
    .trim();
  const opening = head.search(/[<(]/);
  return opening === -1 ? `(${head.replace(/^async\s+/, '')})` : head.slice(opening);
}

function usesOwnThis(patch: Written, slot: Written): boolean {
  const uses = ({ text, node }: Written): boolean => /\b(this|arguments)\b/.test(textOf(text, node));
  return uses(patch) && !uses(slot);
}
