import type { Call } from '../../../core/pipeline/call.ts';
import { looksGenerated } from '../../../core/secrets/secret-values.ts';
import type { Secrets } from '../../../core/secrets/secrets.ts';
import { charactersOf, typeKeys } from '../gestures/typing.ts';
import type { Found } from '../targets.ts';
import type { Visit } from './visit.ts';

/** Types one text into the page, key by key. */
export class TextTyping {
  readonly #text: string;
  readonly #characters: string[];
  readonly #secrets: Secrets;
  #typed = 0;
  #hadFocus = true;
  #holdsSecret = false;

  constructor(text: string, secrets: Secrets) {
    this.#text = text;
    this.#characters = charactersOf(text);
    this.#secrets = secrets;
  }

  /** What the reply must add: a dialog or a navigation can cut the text short. */
  get note(): string | undefined {
    const { length } = this.#characters;
    if (this.#typed < length) return `Only the first ${this.#typed} of ${length} characters were typed.`;
    return this.#hadFocus ? undefined : 'No element had the focus, so the keys went to the page itself.';
  }

  async run(visit: Visit, found: Found | undefined, { id, signal }: Call): Promise<void> {
    const { input } = visit;
    if (found) {
      // The secret is registered before anything can fail, so that a failed call's journal entry is
      // masked too.
      if (await found.frame.call('isSecretField', found.ref)) this.#rememberFrom(0);
      await input.aim(found, { isHover: true });
      if (!(await found.frame.call('focusForTyping', found.ref))) await input.click(found);
    }
    let wasSecret = false;
    await typeKeys(visit, this.#text, {
      signal,
      beforeKey: (index, focus) => {
        const isSecret = focus?.isSecret ?? false;
        if (isSecret && !wasSecret) this.#rememberFrom(index);
        wasSecret = isSecret && !/[\t\n]/.test(this.#characters[index] ?? '');
        if (index === 0) this.#hadFocus = found !== undefined || focus?.label !== undefined;
        this.#typed = index + 1;
      },
    });
    // Text that stopped short, or found no field and looks generated, may have been meant for a password field.
    const hasMissed =
      this.#typed < this.#characters.length || (!this.#hadFocus && looksGenerated(this.#text));
    this.#secrets.typed.note(id, this.#text, this.#holdsSecret || hasMissed);
  }

  /** A password runs up to the Tab or Enter that leaves its field. */
  #rememberFrom(index: number): void {
    const [password = ''] = this.#characters
      .slice(index)
      .join('')
      .split(/[\t\n]/);
    this.#secrets.remember(password);
    this.#holdsSecret = true;
  }
}
