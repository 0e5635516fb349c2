const MAX_VALUES = 100;

/** The shorter a secret, the likelier it is also a piece of ordinary text. */
const MIN_LENGTH = { asWholeValue: 3, asWord: 6, anywhere: 10 };

/** A longer spelling would make the pattern too large to compile. */
const MAX_LENGTH = { asWholeValue: 4096, inText: 400 };

/** Test passwords that protect nothing, and that ordinary text and code are full of. */
const EVERYDAY_WORD =
  /^(pass(word)?|secret|admin|test(ing)?|demo|guest|user|root|login|welcome|default|example)$/i;

/** Values that are known to be secret, such as what a password field holds, wherever they turn up. */
export class KnownValues {
  readonly #values = new Set<string>();
  #pattern?: RegExp;

  /** Returns whether the value is new. The one seen longest ago makes room. */
  add(value: string): boolean {
    const { length } = value;
    if (length < MIN_LENGTH.asWholeValue || length > MAX_LENGTH.asWholeValue || EVERYDAY_WORD.test(value))
      return false;
    const isNew = !this.#values.delete(value);
    this.#values.add(value);
    const [oldest = ''] = this.#values;
    if (this.#values.size > MAX_VALUES) this.#values.delete(oldest);
    if (isNew) this.#pattern = undefined;
    return isNew;
  }

  replaceIn(text: string, hide: (secret: string) => string): string {
    if (this.#values.size === 0) return text;
    if (this.#values.has(text)) return hide(text);
    return text.replace((this.#pattern ??= this.#compile()), (found) => hide(found));
  }

  #compile(): RegExp {
    const alternatives = [...new Set([...this.#values].filter(isLongEnoughInText).flatMap(spellings))]
      .filter((text) => text.length <= MAX_LENGTH.inText)
      .sort((a, b) => b.length - a.length)
      .map((text) => {
        const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
        return text.length >= MIN_LENGTH.anywhere ? literal : `(?<![A-Za-z0-9])${literal}(?![A-Za-z0-9])`;
      });
    // A mask matches first and comes back as it is, so that no secret is found inside one.
    return new RegExp(['\\[masked:[0-9a-f]{8}\\]', ...alternatives].join('|'), 'g');
  }
}

function isLongEnoughInText(value: string): boolean {
  return value.length >= MIN_LENGTH.asWord;
}

/** As typed, and as it reads inside JSON, a form body and a URL. */
function spellings(value: string): string[] {
  const inForm = new URLSearchParams({ '': value }).toString().slice(1);
  const inUrl = encodeURIComponent(Buffer.from(value).toString());
  return [value, JSON.stringify(value).slice(1, -1), inForm, inUrl];
}
