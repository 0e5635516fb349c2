/**
 * How likely a value is to be a secret, judged by the keys that lead to it.
 * - `secret`: the value is a secret, as under `password`.
 * - `token`: the value is a secret, but a value nested in it may belong to a lexer or a theme.
 * - `tokens`: the value is a secret unless it is a word, a count or a colour.
 * - `doubtful`: the value is a secret only if it looks generated, as under `auth` or `forgotPassword`.
 */
export type Standing = 'open' | 'doubtful' | 'tokens' | 'token' | 'secret';

/**
 * Every name whose standing is not `open` contains one of these words, which makes this a quick
 * first test.
 */
export const NAME_HINT =
  /pass|pwd|secret|token|key|jwt|cv[vc]|auth|cookie|credential|otp|pin|mnemonic|codes|phrase|bearer|(?<![a-z\d])pw(?![a-z\d])/i;

const SECRET_WORD = [
  '[a-z]*(pass(word|wd|phrase|code)|secret)s?|pass (word|phrase|code)',
  'pwd|jwts?|cvv|cvc|t?otp|mnemonic|authorization|cookies?|credentials?',
  '(api|private|secret|access|signing|encryption|session|master|license|auth|subscription|service role) ?keys?',
  '(access|refresh|auth|api|bearer|session|id|csrf|xsrf|oauth) ?tokens?',
  '(db|database|smtp|mail|email|redis|mysql|ftp|user|admin|root|auth) ?pass',
  '(recovery|backup) codes|(seed|recovery) phrase',
].join('|');

/** Words that may follow a secret's name without changing what it is. */
const QUALIFIER =
  'confirm|confirmation|again|repeat|hash|digest|value|input|old|new|current|base|plain|raw|list|v|prod|production|dev|staging|test|live';

const endingIn = (words: string): RegExp => new RegExp(`(^| )(${words})( (${QUALIFIER})){0,2}$`);

/** A name counts by how it ends, so `accessToken` is a secret and `tokenCount` is not. The first match decides. */
const ENDINGS: [RegExp, Standing][] = [
  [
    endingIn('(page|next|cursor|continuation|progress|cancel|cancellation|design|color|theme) tokens?'),
    'open',
  ],
  [/^(show|hide|has|is|use|get|set(?! cookie)|on|handle|toggle|validate|with|no) /, 'doubtful'],
  [/(^| )(forgot|reset|change|invalid|wrong|enter) password$/, 'doubtful'],
  [/(^| )(unexpected|expected|invalid|unknown) token$/, 'doubtful'],
  [endingIn(SECRET_WORD), 'secret'],
  [/^pass$/, 'secret'],
  [endingIn('token'), 'token'],
  [endingIn('tokens'), 'tokens'],
  [endingIn('[a-z]+token|auth|pass|requirepass|pw|bearer'), 'doubtful'],
];
const MENTIONS_SECRET = new RegExp(`(^| )(${SECRET_WORD}|token) `);

/** The last words of members that describe a secret without giving it away. */
const DESCRIPTION = new RegExp(
  `(^| )(${[
    'name|user|username|login|email|owner|ids?|type|types|kind|provider|issuer|iss|sub|aud|scopes?|roles?|permissions',
    'domain|host|port|path|url|uri|endpoint|file|region|site|algorithm|alg|version|symbol|address|image|icon',
    'expires|expires in|expiry|expiration|exp|iat|ttl|age|at|date|time|timestamp|timeout|created|updated|used',
    'messages?|errors?|label|title|description|placeholder|hint|help|rules?|required|pattern|format|ref|trigger|autocomplete',
    'status|mode|strength|score|length|min|max|minimum|maximum|count|total|limit|size|index|price|quantity|class',
  ].join('|')})$`,
);

/** These members of a token object hold the token itself. */
const TOKEN_PART = /^(access|refresh|bearer|session|csrf|auth|api|key)$/;
const DESIGN =
  /(^| )(colou?rs?|font|radius|radii|spacing|space|shadows?|width|height|padding|margin|motion)( |$)/;

/**
 * Under these keys, a member such as `password` holds a message about a password, and `secret`
 * lists files that were skipped as secret.
 */
const ABOUT_SECRETS = /(^| )(errors?|labels|messages|placeholders|translations?|rules|skipped( files)?)$/;

const MAX_NAME_LENGTH = 200;
const MAX_CACHED = 5000;

function cached<Value>(compute: (name: string) => Value): (name: string) => Value {
  const values = new Map<string, Value>();
  return (name) => {
    if (name.length > MAX_NAME_LENGTH) return compute(name.slice(-MAX_NAME_LENGTH));
    let value = values.get(name);
    if (value === undefined) {
      if (values.size >= MAX_CACHED) values.clear();
      // V8 keeps a whole string alive for as long as a slice of it lives, so the name is copied.
      values.set(` ${name}`.slice(1), (value = compute(name)));
    }
    return value;
  };
}

/** `user[apiKey]` gives `user api key`. */
export const wordsOf = cached((name) =>
  name
    .replace(/%[\da-f]{2}/gi, (escape) => String.fromCharCode(parseInt(escape.slice(1), 16)))
    .replace(/([a-z\d](?=[A-Z])|[A-Z](?=[A-Z][a-z]{2}))/g, '$1 ')
    .toLowerCase()
    .replace(/[^a-z]+/g, ' ')
    .trim(),
);

function standingOfWords(name: string): Standing {
  const words = wordsOf(name);
  const standing = ENDINGS.find(([ending]) => ending.test(words))?.[1];
  if (standing) return standing;
  return MENTIONS_SECRET.test(words) && !DESCRIPTION.test(words) ? 'doubtful' : 'open';
}

function standingOfPath(path: string): Standing {
  const own = standingOfWords(path);
  const steps = /^[\w$.[\]%-]+$/.test(path) ? path.split(/[.[\]]|%5[bd]/i).filter(Boolean) : [];
  if (steps.length < 2) return own;
  if (own !== 'open' && own !== 'doubtful')
    return ABOUT_SECRETS.test(wordsOf(steps.at(-2) ?? '')) ? 'doubtful' : own;
  return steps.reduce<Standing>(
    (outer, step, index) => standingOfMember(outer, step, steps[index - 1]),
    'open',
  );
}

/** Returns the standing of a key, a header, a path or a field's label, in any casing. */
export const standingOf = cached((name) => (NAME_HINT.test(name) ? standingOfPath(name) : 'open'));

export function isSecretKey(name: string): boolean {
  const standing = standingOf(name);
  return standing === 'secret' || standing === 'token';
}

/** The standing of the member `key`, in an object that has the standing `outer` and is itself under `outerKey`. */
export function standingOfMember(outer: Standing, key: string, outerKey = ''): Standing {
  const own = standingOf(key);
  if (own !== 'open' && ABOUT_SECRETS.test(wordsOf(outerKey)))
    return outerKey.startsWith('skipped') ? 'open' : 'doubtful';
  if (outer === 'open' || outer === 'doubtful' || (own !== 'open' && own !== 'doubtful')) return own;
  const words = wordsOf(key);
  if (outer === 'secret') return DESCRIPTION.test(words) ? 'open' : 'secret';
  if (TOKEN_PART.test(words) || (outer === 'token' && words === 'value')) return 'secret';
  if (words === 'id') return 'doubtful';
  return DESCRIPTION.test(words) || DESIGN.test(words) ? 'open' : 'tokens';
}
