import { type Standing, wordsOf } from './secret-keys.ts';

export const MASK = /\[masked:[0-9a-f]{8}\]/g;
export const WHOLE_MASK = new RegExp(`^${MASK.source}$`);

/** A stretch of a text, by its offsets. */
export type Span = [start: number, end: number];

/** Values of secret-sounding keys that are plainly settings, such as fetch's `credentials`. */
const SETTING = /^(include|omit|same-origin|inherit|null|undefined|true|false|\[masked\])?$/;

/** What Sightline's client writes in place of a value that it leaves out. */
const LEFT_OUT = /^(\[(Function|Circular|Getter|\w+, \d+ (items|keys))\b[^]{0,300}\]|… \d+ more [^]{0,300})$/;

/** What lexers, language models and themes call tokens: a word, a number, punctuation or a CSS value. */
const ORDINARY_TOKEN =
  /^([^\p{L}\d]{0,4}(\p{L}{1,16}[^\p{L}\d]{0,4})?|-?[\d.]{1,8}([a-z]{1,3}|%)?|#[\da-f]{3,8}|[a-z-]{3,16}\([^]*\)|\{[\w.-]+\})$/iu;

/** Whether a text looks randomly generated, and not like a word, a name or a label. */
export function looksGenerated(text: string, minLength = 6): boolean {
  return text.length >= minLength && /^(?=\S*\d)(?=\S*[a-z])\S+$/i.test(text.slice(0, 200));
}

/** Capitals, small letters and digits take turns more often than in any name, version, date or path. */
export function looksRandom(word: string): boolean {
  if (!/^[\w+/!@#$%^*-]{10,200}={0,2}$/.test(word) || !looksGenerated(word, word.includes('/') ? 20 : 10))
    return false;
  const runs = word.match(/\d+|[A-Z]?[a-z]+|[A-Z]+/g) ?? [];
  return runs.join('').length < 2.8 * runs.length;
}

/** Whether a value with this standing is a secret as a whole. */
export function isSecretValue(text: string, standing: Standing): boolean {
  if (standing === 'open' || SETTING.test(text) || LEFT_OUT.test(text)) return false;
  if (standing === 'doubtful') return looksGenerated(text) && !/^(\w+:\/)?\//.test(text);
  return standing !== 'tokens' || text.length > 200 || !(ORDINARY_TOKEN.test(text) || /\s/.test(text));
}

/** A small number is a count or a flag, and so is one that stands alone under a plural such as `secrets`. */
export function isSecretNumber(value: number, standing: Standing, key: string, isItem = false): boolean {
  if (!Number.isInteger(value) || value < 100) return false;
  if (standing === 'open') return value >= 1000 && /pin/i.test(key) && isPin(String(value), key);
  return (standing === 'secret' || standing === 'token') && (isItem || !/[^s]s$|^pass$/i.test(key));
}

/**
 * A key such as `pin` may also mean a marker on a map, so the value counts as a PIN only if it is
 * made of digits.
 */
export function isPin(text: string, key: string): boolean {
  return text.length <= 8 && /^\d{4,}$/.test(text) && /(^| )pin$/.test(wordsOf(key));
}
