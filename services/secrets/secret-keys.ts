/** A name counts by how it ends, so `accessToken` is a secret and `tokenCount` is not. */
const SECRET_ENDING = new RegExp(
  `(^| )(${[
    'pass(word|wd|phrase|code)( (confirm|confirmation|again|repeat|hash|value|input))?',
    'pwd|secrets?|token|jwt|cvv|cvc|authorization|cookies?|credentials?',
    '(api|private|secret|access|signing|encryption|session) ?key',
  ].join('|')})$`,
);

/** Tokens that open nothing. */
const HARMLESS_TOKEN = /(page|next|cursor|continuation|progress|cancel|design|color|theme) token$/;

const MAX_KEY_LENGTH = 200;
const MAX_CACHED = 5000;
const verdicts = new Map<string, boolean>();

/** Takes a key, a header, a dotted path or a field's label, in any casing. */
export function isSecretKey(key: string): boolean {
  let verdict = verdicts.get(key);
  if (verdict === undefined) {
    const words = key
      .slice(-MAX_KEY_LENGTH)
      .replace(/([a-z])([A-Z])/g, '$1 $2')
      .toLowerCase()
      .replace(/[^a-z]+/g, ' ')
      .trim();
    verdict = SECRET_ENDING.test(words) && !HARMLESS_TOKEN.test(words);
    if (verdicts.size >= MAX_CACHED) verdicts.clear();
    if (key.length <= MAX_KEY_LENGTH) verdicts.set(key, verdict);
  }
  return verdict;
}
