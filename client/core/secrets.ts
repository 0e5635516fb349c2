import { PageError } from './errors.ts';

export const MASK = '[masked]';

export function refuseMask(): never {
  const hint = 'Leave that value out, and it stays as it is.';
  throw new PageError('INVALID_ARGUMENT', `${MASK} only stands for a password. Nothing was changed.`, hint);
}

/** Fields that hold a password, also after a "show password" switch has changed their type. */
const passwordFields = new WeakSet<Element>();

export function isPasswordField(value: unknown): value is HTMLInputElement {
  if (!(value instanceof HTMLInputElement)) return false;
  if (value.type === 'password' || /-password$/.test(value.autocomplete)) passwordFields.add(value);
  return passwordFields.has(value);
}

/** Tells the host what the page's password fields hold, so that it can mask those values everywhere. */
export class Secrets {
  readonly #tell: (values: string[]) => void;
  /** Fields inside shadow roots, which no search of the document finds. */
  readonly #edited = new Set<HTMLInputElement>();
  #told: string[] = [];

  constructor(tell: (values: string[]) => void) {
    this.#tell = tell;
    const noteField = (event: Event): void => {
      const [target] = event.composedPath();
      if (isPasswordField(target)) this.#edited.add(target);
    };
    addEventListener('input', noteField, true);
    // A form may clear or remove its fields as it sends them.
    for (const type of ['change', 'submit']) addEventListener(type, () => this.announce(), true);
  }

  announce({ again = false } = {}): void {
    const fields = [...this.#edited, ...[...document.getElementsByTagName('input')].filter(isPasswordField)];
    for (const field of this.#edited) if (!field.isConnected) this.#edited.delete(field);
    const values = [...new Set(fields.map(({ value }) => value))].filter(Boolean);
    if (values.length > 0 && values.some((value) => !this.#told.includes(value))) this.#told = values;
    else if (!again || this.#told.length === 0) return;
    this.#tell(this.#told);
  }
}
