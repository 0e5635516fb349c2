import { createHmac, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Settings } from '../host/settings.ts';
import { isImage } from '../pipeline/replies.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { KnownValues } from './known-values.ts';
import { mapStrings, type Spot } from './map-strings.ts';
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

/** The call that reads or writes a value. */
interface Access {
  arguments: Arguments;
  place?: { app?: string };
}

/**
 * Replaces secrets with masks such as `[masked:1f0c9a7e]`. Equal secrets get equal masks, so an agent can
 * still compare them. What a mask stands for is kept in memory only.
 */
export class Secrets {
  readonly #settings: Settings;
  readonly #known = new KnownValues();
  /** Found under secret keys. Kept apart, so that a table of tokens cannot push a password out. */
  readonly #harvested = new KnownValues();
  readonly #hidden = new LRUCache<string, { secret: string; places: Set<string> }>({ max: MAX_HIDDEN });
  readonly #salt = randomBytes(16);

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** From now on, this value is masked wherever it turns up. */
  remember(value: string): void {
    if (!WHOLE_MASK.test(value)) this.#known.add(value);
  }

  mask<Value>(value: Value, readBy: Access = { arguments: {} }): Value {
    if (!this.#settings.current.maskSecrets || isImage(value)) return value;
    const asked = readBy.arguments.path ?? readBy.arguments.expression;
    const harvest: string[] = [];
    const maskAll = (): Value =>
      mapStrings(
        value,
        (text, spot) => this.#maskText(text, spot, readBy, harvest),
        typeof asked === 'string' ? asked : '',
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
  restore(write: Access): Arguments {
    const unmask = (text: string, spot: Spot): string => {
      const masks = text.match(MASK);
      if (!masks) return text;
      const place = placeOf(spot, write);
      const real = this.reveal(text);
      const isHome = place && masks.every((mask) => this.#hidden.get(mask)?.places.has(place));
      // Text put next to a token can hide its shape, and the next read would give it away.
      const readBack = isHome ? this.#maskText(real, spot, write) : '';
      if (WHOLE_MASK.test(readBack) || masks.every((mask) => readBack.includes(mask))) return real;
      throw new ToolError(
        'INVALID_ARGUMENT',
        `"${spot.key}" holds ${masks[0]}, which only stands for a secret. Nothing was changed.`,
        'Leave that value out, and it stays as it is.',
      );
    };
    return mapStrings(write.arguments, unmask) as Arguments;
  }

  #maskText(text: string, spot: Spot, readBy: Access, harvest: string[] = []): string {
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
    this.#hidden.set(mask, hidden);
    return mask;
  }
}

/** One key of one object in one app. A call that names no object, as in the browser, has no place. */
function placeOf({ key, namedSecret }: Spot, { arguments: args, place }: Access): string | undefined {
  const subject = SUBJECT_ARGUMENTS.map((name) => args[name]).find((value) => typeof value === 'string');
  return subject && `${place?.app ?? ''} ${subject} ${key} ${String(namedSecret)}`;
}
