// Reads from a component's source which of its state a provider's value is made of.
import type { Path } from '../../core/adapter.ts';
import { callSiteIn } from '../../sources/call-site.ts';
import { sourceOf } from '../../sources/locate.ts';
import { codeOf, type Fiber, type Hook, hooksOf } from './fiber.ts';
import { hookName } from './hook-names.ts';
import { isSettable } from './write.ts';

const TEXTS_AND_COMMENTS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\/\/.*|\/\*[^]*?\*\//g;
const VALUE_PROP = /[{,]\s*(?=value\s*[:,}])/g;
const STATE_CALL = /\buse(?:State|Reducer)\)?\(/g;
const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;
/**
 * Matches the text before the literal in `useMemo(() => ({…}))` and `useMemo(() => { return {…}
 * })`.
 */
const MEMO_START = /^(?:\(0,\s*)?[\w$.]*useMemo\)?\(\s*\(\)\s*=>\s*(?:\(\s*|\{\s*return\s*)?/;

/**
 * Returns the hooks that may hold a provided value's member, or none if the source is ambiguous.
 */
export function hooksProvidedAt(owner: Fiber, [key]: Path): Hook[] {
  const source = sourceOf(codeOf(owner)).replace(TEXTS_AND_COMMENTS, (text) =>
    text.startsWith('/') ? '' : '""',
  );
  const values = [...source.matchAll(VALUE_PROP)].map(
    ({ index, 0: lead }) => propertyOf(listAt(source, index + lead.length)[0] ?? '').value,
  );
  const hooks = values.flatMap((value): (Hook | undefined)[] => {
    const literal = literalBehind(source, value);
    if (key === undefined) return literal ? [] : [hookIn(owner, source, value)];
    if (!literal) return [hookReturnedAs(owner, value, key)].filter(Boolean);
    const members = listAt(literal, 1);
    const member = literal.startsWith('[')
      ? members.slice(0, Number(key) + 1).find((text, at) => isSpread(text) || String(at) === key)
      : members.findLast((text) => isSpread(text) || propertyOf(text).key === key);
    return member === undefined ? [] : [hookIn(owner, source, propertyOf(member).value)];
  });
  return hooks.every((hook) => hook !== undefined) ? [...new Set(hooks)] : [];
}

const isSpread = (member: string): boolean => member.startsWith('...');

/** A shorthand property is its own value. */
function propertyOf(member: string): { key: string; value: string } {
  const [lead, key] = /^([\w$]+)\s*:/.exec(member) ?? [];
  return { key: key ?? member, value: member.slice(lead?.length).trim() };
}

/** Splits a list at its commas, from `start` to the bracket or semicolon that ends it. */
function listAt(text: string, start: number): string[] {
  const parts: string[] = [];
  let from = start;
  for (let at = start, depth = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if ('([{'.includes(character)) depth++;
    else if (')]}'.includes(character)) depth--;
    const isEnd = depth < 0 || (depth === 0 && character === ';');
    if (!isEnd && (depth > 0 || character !== ',')) continue;
    parts.push(text.slice(from, at).trim());
    from = at + 1;
    if (isEnd) break;
  }
  return parts;
}

/** Returns the object or array literal behind an expression, following a variable and `useMemo`. */
function literalBehind(source: string, expression: string): string | undefined {
  let text = expression;
  if (IDENTIFIER.test(text)) {
    const [only, ...others] = [...source.matchAll(/(?<![\w$.])([\w$]+)\s*=(?![=>])/g)].filter(
      ([, name]) => name === expression,
    );
    if (!only || others.length > 0) return undefined;
    text = listAt(source, only.index + only[0].length)[0] ?? '';
  }
  text = text.replace(MEMO_START, '');
  return /^[[{]/.test(text) ? text : undefined;
}

function hookIn(owner: Fiber, source: string, variable: string): Hook | undefined {
  const hooks = hooksOf(owner);
  const named = hooks.find(
    (hook, index) => isSettable(hook) && hookName(owner, hook, index)?.variable === variable,
  );
  if (named) return named;
  // Without hook names, hooks are matched by call order, which works only if no custom hook adds
  // state.
  const settable = hooks.filter(isSettable);
  const variables = [...source.matchAll(STATE_CALL)].map(({ index }) => callSiteIn(source, index).variable);
  return variables.length === settable.length ? settable[variables.indexOf(variable)] : undefined;
}

/** For `const value = useSession()`, the state that this custom hook calls `key`. */
function hookReturnedAs(owner: Fiber, variable: string, key: string): Hook | undefined {
  return hooksOf(owner).find((hook, index) => {
    const named = hookName(owner, hook, index);
    return named?.outer === variable && named.name === key;
  });
}
