// Tells from a function's text whether calling it can have an effect. Any doubt counts as an effect.
import { proxies } from './proxies.ts';
import { sourceText } from './types.ts';

/**
 * `harmless` code only returns variables or private fields, or belongs to the browser. `closed` code uses nothing
 * but `this` and its parameters, so it can do no more than the objects that it is given allow.
 */
export type Purity = 'harmless' | 'closed' | 'impure';

const MAX_LENGTH = 1000;
const HEAD = /^[\w$ ]*(\([^()]*\)) ?\{/;
const RETURNED = /^\(\) ?=> ?(?:\{ ?return\b([^;]*);? ?\}|([^{ ].*))$/;
const ONLY_THROWS = /^\(\)=>\{ ?throw (?:new )?Error\((["'`])[^"'`$]*\1\);? ?\}$/;
const PRIVATE_READ = /\bthis(?:\.#[\w$]+|\[[\w$]+\])(?:\.(?:length|size)\b)?/g;
const MORE_THAN_READS =
  /[([]|\.\D|[\w$] ?`.|(?<![=!<>])=(?!=)|\+\+|--|<<|>>|\b(?:this|new|delete|in|instanceof)\b/;

const TOKEN =
  /"[^"`$\\]{0,200}"|'[^'`$\\]{0,200}'|(?:\([\w$ ,:{}[\]]{0,200}\)|[\w$]{1,50}) ?=>|(?:const|let) [\w$]+|(?<=[{,] ?)\w+:|\$\{|\.{3}|\.?[\w$]+|\S/g;
const NEEDS_NO_SCOPE =
  /^(?:\d.*|this|return|if|else|for|of|typeof|void|true|false|null|undefined|Math|Number|String|Boolean)$/;

const verdicts = new WeakMap<object, Purity>();

export function purityOf(code: object): Purity {
  const verdict = verdicts.get(code) ?? judge(code);
  verdicts.set(code, verdict);
  return verdict;
}

function judge(code: object): Purity {
  const text = sourceText(code);
  if (text.length > MAX_LENGTH || proxies.has(code)) return 'impure';
  const arrow = text.replace(/\s+/g, ' ').replace(HEAD, '$1=>{');
  if (arrow.endsWith('{ [native code] }'))
    return (code as () => void).name.startsWith('bound ') ? 'impure' : 'harmless';
  const [, block, expression = block] = RETURNED.exec(arrow) ?? [];
  if (expression !== undefined && !MORE_THAN_READS.test(expression.replace(PRIVATE_READ, '0').trim()))
    return 'harmless';
  if (ONLY_THROWS.test(arrow)) return 'harmless';
  // An arrow function's `this` is fixed, so a read-only proxy cannot be substituted for it.
  const keepsThis = !HEAD.test(text.replace(/\s+/g, ' ')) && /\bthis\b/.test(text);
  return !keepsThis && isClosed(arrow) ? 'closed' : 'impure';
}

function isClosed(source: string): boolean {
  let scope: { name: string; depth: number; isParameter: boolean }[] = [];
  let depth = 0;
  for (const token of source.match(TOKEN) ?? []) {
    const isParameter = token.endsWith('=>');
    if (isParameter || /^(?:const|let) /.test(token)) {
      const names = token.match(/[\w$]{1,50}(?![\w$:])/g) ?? [];
      scope.push(...names.map((name) => ({ name, depth, isParameter })));
    } else if (/^(?:[([]|\$?\{)$/.test(token)) depth++;
    else if (/^[)\]},;]$/.test(token)) {
      // The body of an arrow function ends at a comma, and a constant lasts until its block ends.
      if (!',;'.includes(token)) depth--;
      const ends = ',;'.includes(token) ? depth : Infinity;
      scope = scope.filter((known) => known.depth <= depth && !(known.isParameter && known.depth === ends));
    } else if (token === '.random' || token === '#') return false;
    else if (
      /^[\w$]+$/.test(token) &&
      !NEEDS_NO_SCOPE.test(token) &&
      !scope.some(({ name }) => name === token)
    )
      return false;
  }
  return true;
}
