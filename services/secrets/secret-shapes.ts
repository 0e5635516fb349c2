import { isSecretKey } from './secret-keys.ts';

/** Tokens that their issuers made recognisable. Each repeat is bounded, so a hostile text costs linear time. */
const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{20,255}/,
  /github_pat_\w{22,255}/,
  /glpat-[\w-]{20,255}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,255}/,
  /sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,255}/,
  /[sr]k_(?:live|test)_[A-Za-z0-9]{10,255}/,
  /xox[abeprs]-[\w-]{10,255}/,
  /A[KS]IA[A-Z0-9]{16}/,
  /AIza[\w-]{35}/,
  /sl_[\w-]{32}/,
  /eyJ[\w-]{5,2000}\.eyJ[\w-]{2,16000}\.[\w-]{0,2000}/,
];

const TOKEN = new RegExp(`(?<![\\w-])(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'g');
const PRIVATE_KEY =
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]|-(?!----)){0,16000}(?:-----END [A-Z ]{0,32}-----)?/g;

/** In each, the first group leads up to the secret, and the second is the secret. */
const AFTER_A_LEAD = [
  /(\bBearer )((?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,4000})/g,
  /(\bAuthorization: (?:Basic|Bearer|token) )([\w.~+/=-]{4,4000})/gi,
  /(^(?:Set-)?Cookie: )([^\r\n]{1,8000})/gim,
  /(:\/\/[^\s/:@]{0,200}:)(?!\$\{)([^\s/@[]{1,200})(?=@)/g,
];

/** Named values inside text: in a query string or form body, in an environment file, and in JSON. Code's placeholders stay. */
const NAMED_VALUES = [
  /((?:^|[?&#])([\w.%-]{3,60})=)(?![${:])([^\s&#"'`<>]{1,4000})/g,
  /(\s([A-Z][A-Z\d_]{2,60})=["']?)(?![${])([^\s"'`]{1,4000})/g,
  /("([\w.-]{3,60})": ?")(?!\$\{)((?:[^"\\]|\\.){1,4000})(?=")/g,
];

/** Nearly all strings fail this, and so cost one scan. */
const WORTH_A_LOOK = /[\w-]{20}|[=@"]|Bearer |k_|xox|eyJ|-----|ookie: |ization: /;

/** Replaces each part of a text that looks like a secret. */
export function replaceSecretShapes(text: string, hide: (secret: string) => string): string {
  if (!WORTH_A_LOOK.test(text)) return text;
  let result = text.replace(PRIVATE_KEY, (key) => hide(key)).replace(TOKEN, (token) => hide(token));
  for (const pattern of AFTER_A_LEAD) {
    result = result.replace(pattern, (_, lead: string, secret: string) => lead + hide(secret));
  }
  for (const pattern of NAMED_VALUES) {
    result = result.replace(pattern, (whole, lead: string, name: string, value: string) =>
      isSecretKey(name) ? lead + hide(value) : whole,
    );
  }
  return result;
}
