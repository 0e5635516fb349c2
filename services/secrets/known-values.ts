const MAX_VALUES = 500;
const MAX_LENGTH = 4096;

/** The shorter a secret, the likelier it is also a piece of ordinary text. */
const MIN_LENGTH = { asWholeValue: 3, asWord: 6, anywhere: 10 };

/** Values that are known to be secret, such as what a password field holds, wherever they turn up. */
export class KnownValues {
  readonly #values = new Set<string>();
  #pattern?: RegExp;

  add(value: string): void {
    if (value.length < MIN_LENGTH.asWholeValue || value.length > MAX_LENGTH || this.#values.has(value))
      return;
    this.#values.add(value);
    const [oldest = ''] = this.#values;
    if (this.#values.size > MAX_VALUES) this.#values.delete(oldest);
    this.#pattern = undefined;
  }

  replaceIn(text: string, hide: (secret: string) => string): string {
    if (this.#values.size === 0) return text;
    if (this.#values.has(text)) return hide(text);
    return text.replace((this.#pattern ??= this.#compile()), (found) => hide(found));
  }

  #compile(): RegExp {
    const alternatives = [...new Set([...this.#values].filter(isLongEnoughInText).flatMap(spellings))]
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
