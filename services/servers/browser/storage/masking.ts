import type { Entry } from '../../../../client/storage/types.ts';
import { looksGenerated } from '../../../core/secrets/secret-values.ts';
import type { Secrets } from '../../../core/secrets/secrets.ts';
import type { AreaName } from './area.ts';
import type { ShownCookie } from './cookies.ts';

/** Servers give their session cookies names that say nothing of a secret, such as `connect.sid` and `PHPSESSID`. */
const SESSION_NAME = /sess|(^|[^a-z])s?sid($|[^a-z])|[cx]srf|remember|login|identity/i;
const MIN_TOKEN_LENGTH = 16;

/** An entry's value with what only storage knows to be a secret masked. The pipeline masks the rest. */
export function shownValue(area: AreaName, { name, shown }: Entry, secrets: Secrets): unknown {
  if (area !== 'cookies') {
    const isSessionId = typeof shown === 'string' && SESSION_NAME.test(name) && looksGenerated(shown, 8);
    return isSessionId ? secrets.hide(shown) : shown;
  }
  const cookie = shown as ShownCookie;
  const isSecret =
    cookie.httpOnly ?? (SESSION_NAME.test(name) || looksGenerated(cookie.value, MIN_TOKEN_LENGTH));
  return isSecret && cookie.value ? { ...cookie, value: secrets.hide(cookie.value) } : cookie;
}
