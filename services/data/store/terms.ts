const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const TOKEN = new RegExp(
  String.raw`([${UNSPACED}]+)|(\p{Extended_Pictographic}|\p{Regional_Indicator}{2})|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`,
  'gu',
);
const CASE_CHANGE = /(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})/u;

const MAX_QUERY_TERMS = 64;

/**
 * Stop words for queries. LanceDB's own list is not used, because it includes `before`, `once` and
 * `off`, which are names in code.
 */
const FILLER = new Set(
  `a about am an and any are as at be been being but by can could d did do does for from had has have he her hers
  him his how i if in into is it its ll m me might my of or our re s she should so t than that the their them
  there these they this those to us ve was we were what when where which who whom whose why will with would you
  your`.split(/\s+/),
);

/**
 * Converts a text to the value of a full-text column. The index splits only at punctuation and
 * spaces, so this adds the parts of camelCase names, character pairs for scripts without spaces,
 * and a word for each emoji.
 */
export function searchTerms(text: string): string {
  return termsOf(text).join(' ');
}

/** Returns a query's search terms. Stop words are dropped, unless the query has nothing else. */
export function queryTerms(query: string): string {
  const terms = [...new Set(termsOf(query))];
  const telling = terms.filter((term) => !isFiller(term));
  return (telling.length > 0 ? telling : terms).slice(0, MAX_QUERY_TERMS).join(' ');
}

export function isFiller(term: string): boolean {
  return FILLER.has(term);
}

function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const [word, unspaced, emoji] of text.normalize('NFKC').matchAll(TOKEN)) {
    if (unspaced) addCharactersAndPairs(unspaced, terms);
    else if (emoji) terms.push(`emoji${Buffer.from(emoji).toString('hex')}`);
    else addWordAndParts(word, terms);
  }
  return terms;
}

function addWordAndParts(word: string, terms: string[]): void {
  const lowerCase = word.toLowerCase();
  terms.push(lowerCase);
  if (lowerCase === word) return;
  const parts = word.split(CASE_CHANGE);
  if (parts.length > 1) for (const part of parts) terms.push(part.toLowerCase());
}

function addCharactersAndPairs(run: string, terms: string[]): void {
  let previous = '';
  for (const character of run) {
    terms.push(character);
    if (previous) terms.push(previous + character);
    previous = character;
  }
}
