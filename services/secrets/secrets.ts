import { createHmac, randomBytes } from 'node:crypto';
import type { Settings } from '../host/settings.ts';
import { isImage } from '../pipeline/replies.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { KnownValues } from './known-values.ts';
import { mapStrings, type Spot } from './map-strings.ts';
import { isSecretKey } from './secret-keys.ts';
import { replaceSecretShapes } from './secret-shapes.ts';

export const MASK = /\[masked:[0-9a-f]{8}\]/g;
const WHOLE_MASK = new RegExp(`^${MASK.source}$`);

const MAX_HIDDEN = 2000;
const MAX_HIDDEN_LENGTH = 16_384;
const MAX_PLACES = 50;
const MAX_HARVEST = 20;

/** Values of secret-sounding keys that are plainly settings, such as fetch's `credentials`. */
const NOT_SECRET = new Set(['', 'include', 'omit', 'same-origin', 'null', 'undefined', 'true', 'false']);

/** Unlikely to be a word or a label, so safe to hunt for in all other text. */
const DISTINCTIVE = /^(?=.*\d)(?=.*[a-z])\S{8,}$/i;

/** The arguments that say which object a call reads or writes. */
const SUBJECT_ARGUMENTS = ['id', 'providerId', 'storeId', 'className'];

type Arguments = Record<string, unknown>;

/**
 * Replaces secrets with masks such as `[masked:1f0c9a7e]`. Equal secrets get equal masks, so an agent can
 * still compare them. What a mask stands for is kept in memory only.
 */
export class Secrets {
  readonly #settings: Settings;
  readonly #known = new KnownValues();
  /** Found under secret keys. Kept apart, so that a table of tokens cannot push a password out. */
  readonly #harvested = new KnownValues();
  readonly #hidden = new Map<string, { secret: string; places: Set<string> }>();
  readonly #salt = randomBytes(16);

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** From now on, this value is masked wherever it turns up. */
  remember(value: string): void {
    if (!WHOLE_MASK.test(value)) this.#known.add(value);
  }

  /** `readBy` is the arguments of the call that the value answers. */
  mask<Value>(value: Value, readBy: Arguments = {}): Value {
    if (!this.#settings.current.maskSecrets || isImage(value)) return value;
    const asked = readBy.path ?? readBy.expression;
    const askedForSecret = typeof asked === 'string' && isSecretKey(asked);
    const harvest: string[] = [];
    const maskAll = (): Value =>
      mapStrings(
        value,
        (text, spot) => this.#maskText(text, spot, readBy, harvest),
        '',
        askedForSecret,
      ) as Value;
    const masked = maskAll();
    const learned = harvest.splice(0).filter((secret) => this.#harvested.add(secret));
    return learned.length > 0 ? maskAll() : masked;
  }

  /** For the person's eyes only. A mask from before a restart stays. */
  reveal<Value>(value: Value): Value {
    const unmask = (text: string): string =>
      text.replace(MASK, (mask) => this.reveal(this.#hidden.get(mask)?.secret) ?? mask);
    return mapStrings(value, unmask) as Value;
  }

  /**
   * Gives a write its real values back, where it puts a mask in the place that the mask was read from.
   * Anywhere else it throws: the mask would replace a real value, and the real value could be read off the page.
   */
  restore(args: Arguments): Arguments {
    const unmask = (text: string, spot: Spot): string =>
      text.replace(MASK, (mask) => {
        const hidden = this.#hidden.get(mask);
        const place = placeOf(spot, args);
        if (place && hidden?.places.has(place)) return this.reveal(hidden.secret);
        throw new ToolError(
          'INVALID_ARGUMENT',
          `"${spot.key}" holds ${mask}, which only stands for a secret. Nothing was changed.`,
          'Leave that value out, and it stays as it is.',
        );
      });
    return mapStrings(args, unmask) as Arguments;
  }

  #maskText(text: string, spot: Spot, readBy: Arguments, harvest: string[]): string {
    const hide = (secret: string): string => this.#hide(secret, placeOf(spot, readBy));
    if (!spot.namedSecret || NOT_SECRET.has(text)) {
      return replaceSecretShapes(this.#harvested.replaceIn(this.#known.replaceIn(text, hide), hide), hide);
    }
    if (harvest.length < MAX_HARVEST && DISTINCTIVE.test(text) && !WHOLE_MASK.test(text)) harvest.push(text);
    return hide(text);
  }

  #hide(secret: string, place?: string): string {
    if (WHOLE_MASK.test(secret)) return secret;
    const mask = `[masked:${createHmac('sha256', this.#salt).update(secret).digest('hex').slice(0, 8)}]`;
    if (secret.length > MAX_HIDDEN_LENGTH) return mask;

    // A slice keeps the whole of its source alive, so the secret is copied.
    const hidden = this.#hidden.get(mask) ?? { secret: structuredClone(secret), places: new Set<string>() };
    if (place && hidden.places.size < MAX_PLACES) hidden.places.add(place);
    this.#hidden.delete(mask);
    this.#hidden.set(mask, hidden);
    const [oldest = ''] = this.#hidden.keys();
    if (this.#hidden.size > MAX_HIDDEN) this.#hidden.delete(oldest);
    return mask;
  }
}

/** One key of one object. A call that names no object, as in the browser, has no place. */
function placeOf({ key, namedSecret }: Spot, args: Arguments): string | undefined {
  const subject = SUBJECT_ARGUMENTS.map((name) => args[name]).find((value) => typeof value === 'string');
  return subject && `${subject} ${key} ${String(namedSecret)}`;
}
