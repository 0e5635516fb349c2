import type { Span } from './secret-values.ts';

/**
 * Tokens with a prefix or form that identifies their issuer. Each repetition is bounded, so any
 * text is searched in linear time.
 */
const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{20,255}/,
  /github_pat_\w{22,255}/,
  /glpat-[\w-]{20,255}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,255}/,
  /sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,255}/,
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,255}/,
  /xox[abeprs]-[\w-]{10,255}/,
  /A[KS]IA[A-Z0-9]{16}/,
  /AIza[\w-]{35}/,
  /sl_[\w-]{32}/,
  /eyJ[\w-]{5,2000}\.eyJ[\w-]{2,16000}\.[\w-]{0,2000}/,
  // This matches the beginning of such a token at the end of a text that was cut short.
  /(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[abeprs]-|A[KS]IA|AIza|eyJ)[\w.-]{4,2000}(?=…)/,
];

/**
 * If a pattern has a group, that group is the secret and must end the match. Otherwise the whole
 * match is the secret.
 */
const SHAPES = [
  new RegExp(`(?<![\\w-])(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'g'),
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?!['"`/])(?:[^-]|-(?!----)){0,16000}(?:-----END [A-Z ]{0,32}-----)?/g,
  /\bBearer ((?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,4000})/g,
  /\bAuthorization: (?:Basic|Bearer|token) ([\w.~+/=-]{4,4000})/gi,
  /(?:^|['"< ])(?:Set-)?Cookie: (?=[\w.%-]{1,100}=(?!\$\{))([^\r\n'`]{1,8000})/gim,
  /:\/\/[^\s/:@]{0,200}:(?!\$\{)([^\s/[]{1,200})(?=@)/g,
  /[?&](?:(?:X-Amz-|X-Goog-)?Signature|sig|key|sid|session|[a-z]{0,3}sess(?:ion)?id)=((?=[\w%+/-]{0,40}\d)[\w%+/=-]{16,2000})/gi,
];

/** Every text that matches one of SHAPES also matches this, which makes it a quick first test. */
export const SHAPE_HINT =
  /gh[pousr]_|github_pat|glpat-|npm_|hf_|sk-|k_live|k_test|whsec|xox|A[KS]IA|AIza|sl_|eyJ|[=@]|Bearer |-----|ookie: |ization: /i;

/** Adds the parts of a text that have the shape of a secret. */
export function findShapes(text: string, found: Span[]): void {
  if (!SHAPE_HINT.test(text)) return;
  for (const pattern of SHAPES) {
    pattern.lastIndex = 0;
    for (let match; (match = pattern.exec(text));) {
      found.push([pattern.lastIndex - (match[1] ?? match[0]).length, pattern.lastIndex]);
    }
  }
}
