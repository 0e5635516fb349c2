import type { Span } from './secret-values.ts';

/**
 * Tokens with a prefix or form that identifies their issuer. Each repetition is bounded, so any
 * text is searched in linear time.
 */
const TOKEN_SHAPES = [
  /gh[pousr]_[A-Za-z0-9]{20,255}/,
  /github_pat_\w{22,255}/,
  /gl(?:pat|rt|dt|ptt|cbt|oas)-[\w-]{20,255}/,
  /(?:npm|hf)_[A-Za-z0-9]{30,255}/,
  /sk-(?=[\w-]{0,60}[A-Z\d])[\w-]{20,255}/,
  /(?:[sr]k_(?:live|test)|whsec)_[A-Za-z0-9]{10,255}/,
  /(?:xox[a-eprs]|xapp-\d)-[\w-]{10,255}/,
  /A[KS]IA[A-Z0-9]{16}/,
  /AIza[\w-]{35}/,
  /(?:ya29\.|GOCSPX-)[\w-]{20,2000}/,
  /SG\.[\w-]{22}\.[\w-]{43}/,
  /pypi-AgE[\w-]{50,2000}/,
  /sl_[\w-]{32}/,
  /eyJ[\w-]{5,2000}\.eyJ[\w-]{2,16000}\.[\w-]{0,2000}/,
  // This matches the beginning of such a token at the end of a text that was cut short.
  /(?:gh[pousr]_|github_pat_|glpat-|sk-|[sr]k_live_|xox[abeprs]-|A[KS]IA|AIza|eyJ)[\w.-]{4,2000}(?=…)/,
];

/** Commands that take a password after a flag of one letter, each with that flag. */
const PASSWORD_FLAGS = [
  ['curl', String.raw`(?:-u|--user) ?["']?[^\s:"']{1,100}:`],
  ['mysql|mysqldump|mysqladmin|mariadb', String.raw`-p(?!\d{1,5}:\d)["']?`],
  ['sshpass', `-p ?["']?`],
  ['docker login', `-p ["']?`],
  ['redis-cli', `-a ["']?`],
].map(([command = '', flag = '']) => {
  // The flag of sshpass comes first, and a later -p is the port of ssh.
  const others = command === 'sshpass' ? '' : String.raw`(?: (?:[^\n|;]|(?<=\\)\n){0,300}?)??`;
  return String.raw`(?:${command})${others} ${flag}`;
});

/** The secret is a pattern's first group if it has one, which ends the match, and otherwise the whole match. */
const SHAPES = [
  // In JSON text, a token that starts a line follows the letter of `\n`.
  new RegExp(String.raw`(?<!(?<!\\)[\w-])(?:${TOKEN_SHAPES.map(({ source }) => source).join('|')})`, 'g'),
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?!['"`/])(?:[^-]|-(?!----)){0,16000}(?:-----END [A-Z ]{0,32}-----)?/g,
  /\bBearer ((?=[\w.~+/-]{0,40}\d)[\w.~+/=-]{8,4000})/g,
  /\bAuthorization: (?:Basic|Bearer|token) ([\w.~+/=-]{4,4000})/gi,
  /(?:^|['"< ])(?:Set-)?Cookie: (?=[\w.%-]{1,100}=(?!\$\{))([^\r\n'`]{1,8000})/gim,
  /:\/\/[^\s/:]{0,200}:(?!\$\{)([^\s/[]{1,200})(?=@)/g,
  /:\/\/((?=[\w-]{0,40}\d)[\w-]{24,200})(?=@)/g,
  /(?:hooks\.slack\.com\/services\/\w{1,20}|discord(?:app)?\.com\/api\/webhooks)\/\w{1,24}\/([\w-]{20,200})/g,
  /(?:(?<!PUBLIC|PUBLISHABLE)_(?:KEY|PAT)|AccountKey)["']? ?[=:] ?["']?(?:base64:)?((?=[A-Za-z+/]{0,40}\d)[A-Za-z\d+/]{20,500}={0,2})/g,
  /\b(?:(?:WITH|ENCRYPTED|LOGIN) PASSWORD|IDENTIFIED BY) '(?![$%{<])([^\s']{1,200})(?=')/gi,
  /<input [^<>]{0,300}?(?<= )value="([^"{]{1,200})(?="[^<>]{0,300} type="password")/g,
  new RegExp(String.raw`\b(?:${PASSWORD_FLAGS.join('|')})(?![$<{])([^\s"'\x60]{1,200})`, 'g'),
  /[?&;](?:(?:X-Amz-|X-Goog-)?Signature|sig|key|sid|session|[a-z]{0,3}sess(?:ion)?id)=((?=[\w%+/-]{0,40}\d)[\w%+/=-]{16,2000})/gi,
];

/** Every text that matches one of SHAPES also matches this, which makes it a quick first test. */
export const SHAPE_HINT =
  /gh[pousr]_|github_pat|gl[a-z]{2,3}-|npm_|hf_|sk-|k_live|k_test|whsec|xox|A[KS]IA|AIza|sl_|eyJ|[=@]|Bearer |-----|ookie: |ization: |xapp-|ya29|GOCSPX|SG\.|pypi-|hooks[./]|_KEY|_PAT|PASSWORD '|IDENTIFIED|curl | -[pa]|%3D/i;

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
