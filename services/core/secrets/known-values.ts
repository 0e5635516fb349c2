import type { Span } from './secret-values.ts';

const MAX_VALUES = 100;
const MAX_LENGTH = 4096;

/** A short secret is likely to occur in ordinary text too, so it is masked in fewer positions. */
const MIN_LENGTH = { asWholeValue: 3, asWord: 6, anywhere: 10 };

/** Test passwords that protect nothing, and that ordinary text and code are full of. */
const EVERYDAY_WORD =
  /^(pass(word)?|secret|admin|test(ing)?|demo|guest|user|root|login|welcome|default|example)$/i;

interface Index {
  /** Matches the first characters of any spelling of a known value. */
  starts: RegExp;
  /** The spellings grouped by their first characters, longest first. */
  spellings: Map<string, string[]>;
}

/**
 * A set of values that are known to be secret, such as what a password field holds. They are masked
 * wherever they turn up.
 */
export class KnownValues {
  readonly #values = new Set<string>();
  #index?: Index;

  /** Returns whether the value is new. When the set is full, the value seen longest ago is dropped. */
  add(value: string): boolean {
    const { length } = value;
    if (length < MIN_LENGTH.asWholeValue || length > MAX_LENGTH || EVERYDAY_WORD.test(value)) return false;
    const isNew = !this.#values.delete(value);
    this.#values.add(value);
    const [oldest = ''] = this.#values;
    if (this.#values.size > MAX_VALUES) this.#values.delete(oldest);
    if (isNew) this.#index = undefined;
    return isNew;
  }

  mayBeIn(text: string): boolean {
    if (this.#values.size === 0) return false;
    return this.#values.has(text) || text.search((this.#index ??= this.#buildIndex()).starts) >= 0;
  }

  /** Adds to `found` the span of each known value in a text. */
  findIn(text: string, found: Span[]): void {
    if (this.#values.size === 0) return;
    if (this.#values.has(text)) {
      found.push([0, text.length]);
      return;
    }
    if (text.length < MIN_LENGTH.asWord) return;
    const { starts, spellings } = (this.#index ??= this.#buildIndex());
    starts.lastIndex = 0;
    for (let match; (match = starts.exec(text));) {
      const length = lengthAt(text, match.index, spellings.get(match[0]) ?? []);
      if (length > 0) found.push([match.index, match.index + length]);
      starts.lastIndex = match.index + (length || 1);
    }
  }

  #buildIndex(): Index {
    const all = [...this.#values].filter(({ length }) => length >= MIN_LENGTH.asWord).flatMap(spellingsOf);
    const spellings = new Map<string, string[]>();
    for (const spelling of [...new Set(all)].sort((a, b) => b.length - a.length)) {
      const start = spelling.slice(0, MIN_LENGTH.asWord);
      spellings.set(start, [...(spellings.get(start) ?? []), spelling]);
    }
    const literals = [...spellings.keys()].map((start) => start.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
    return { starts: new RegExp(literals.join('|') || '(?!)', 'g'), spellings };
  }
}

/**
 * Returns how many characters at `start` match a spelling: either a whole one, or its beginning if
 * the text was cut there.
 */
function lengthAt(text: string, start: number, spellings: string[]): number {
  const standsAlone = (length: number): boolean =>
    !/[a-z\d]/i.test(text.charAt(start - 1) + text.charAt(start + length));
  const whole = spellings.find(
    (spelling) =>
      text.startsWith(spelling, start) &&
      (spelling.length >= MIN_LENGTH.anywhere || standsAlone(spelling.length)),
  );
  if (whole) return whole.length;
  const rest = text.slice(start, start + (spellings[0]?.length ?? 0));
  const cut = rest.indexOf('…');
  return cut > 0 && spellings.some((spelling) => spelling.startsWith(rest.slice(0, cut))) ? cut : 0;
}

/** Returns a value as it was typed, and as it is encoded in JSON, in a form body and in a URL. */
function spellingsOf(value: string): string[] {
  const inForm = new URLSearchParams({ '': value }).toString().slice(1);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  return [value, JSON.stringify(value).slice(1, -1), inForm, inUrl];
}
