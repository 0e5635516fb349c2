import { createHash, randomBytes } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { atOnce, inSlices, type Steps } from '../../base/async/slices.ts';
import { isLarge } from '../../base/json/json.ts';
import { shrink } from '../../base/text/shrink.ts';
import { type Failure, ToolError } from '../../base/tool-error.ts';
import { isImage } from '../pipeline/replies.ts';
import type { Settings } from '../settings/settings.ts';
import { KnownValues } from './known-values.ts';
import { type Change, mapLeaves, mapLeavesInSteps } from './map-leaves.ts';
import { maskLongText, maskText, mayHoldSecret, type TextMasking } from './mask-text.ts';
import { NAME_HINT } from './secret-keys.ts';
import { isPin, isSecretNumber, isSecretValue, looksGenerated, MASK, WHOLE_MASK } from './secret-values.ts';
import { rootSpot, type Spot } from './spots.ts';
import { meantForPasswords, type RecordedCall, TypedText } from './typed-text.ts';

export { MASK };

const MAX_HIDDEN = 2000;
const MAX_HIDDEN_LENGTH = 16_384;
const MAX_PLACES = 50;
const MAX_HARVEST = 20;

/** Checking this many names for secrets takes some 10 ms. */
const MAX_NAMES = 2000;

/**
 * A shorter object key is taken for a plain name. A longer one may be a URL or a token, so it is
 * searched for secrets.
 */
const MIN_SECRET_KEY_LENGTH = 20;

/** The arguments that say which object a call reads or writes. */
const SUBJECT_ARGUMENTS = ['id', 'providerId', 'storeId', 'className'];

type Arguments = Record<string, unknown>;

/** The call that reads or writes a value. */
interface Access {
  arguments: Arguments;
  place?: { app?: string };
}

const NO_CALL: Access = { arguments: {} };

/**
 * Replaces secrets with masks such as `[masked:1f0c9a7e]`. Equal secrets get equal masks, so an agent can
 * still compare them. What a mask stands for is kept in memory only.
 */
export class Secrets {
  readonly typed = new TypedText();
  readonly #settings: Settings;
  readonly #known = new KnownValues();
  /**
   * Values that were found under secret keys. They are kept in a set of their own, so that a large
   * table of tokens cannot evict a remembered password.
   */
  readonly #harvested = new KnownValues();
  readonly #hidden = new LRUCache<string, { secret: string | number; places: Set<string> }>({
    max: MAX_HIDDEN,
  });
  readonly #salt = randomBytes(16);

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  get isOn(): boolean {
    return this.#settings.current.maskSecrets;
  }

  /** From now on, this value is masked wherever it turns up. */
  remember(value: string): void {
    if (!WHOLE_MASK.test(value)) this.#known.add(value);
  }

  /** The mask for a value that only the caller can know to be a secret, such as an HttpOnly cookie. */
  hide(value: string): string {
    return this.isOn ? this.#hide(value) : value;
  }

  /** Masks without pausing, so the value must be small. */
  mask<Value>(value: Value, readBy = NO_CALL): Value {
    return atOnce(this.#masking(value, readBy)) as Value;
  }

  /** Masks a value of any size, with pauses in which other calls are served. */
  maskInSlices<Value>(value: Value, readBy = NO_CALL): Promise<Value> {
    return inSlices(this.#masking(value, readBy)) as Promise<Value>;
  }

  /**
   * Hides the text that a call types, unless it is known to go into an ordinary field. Other
   * secrets are left to `mask`.
   */
  withoutTypedText(call: RecordedCall): Arguments {
    if (!this.isOn) return call.arguments;
    this.#learnFrom(call);
    // If equal keys got equal masks, a password typed key by key could be read as a simple cipher.
    return this.typed.replaceIn(call, (text) => this.#hide(text, undefined, text.length < 8 ? call.id : ''));
  }

  /** Masks a call's arguments without pausing. They are first cut to a size that is quick to mask. */
  maskArguments(call: RecordedCall, maxSize: number): Arguments {
    const args = this.withoutTypedText(call);
    if (!isLarge(args)) return this.mask(args);
    for (let size = maxSize; ; size /= 2) {
      const kept = shrink(args, size) as Arguments;
      const names = this.isOn ? JSON.stringify(kept).split(NAME_HINT, MAX_NAMES).length : 0;
      if (names < MAX_NAMES) return this.mask(kept);
    }
  }

  /** Masks an error, including any text that its call was meant to type, which the error may quote. */
  maskFailure(failure: Failure, call: RecordedCall): Failure {
    if (!this.isOn) return failure;
    this.#learnFrom(call);
    const typed = new KnownValues();
    this.typed.replaceIn(call, (text) => (typed.add(text), text));
    const masking = { known: [typed], hide: (secret: string) => this.#hide(secret) };
    return this.mask({ ...failure, error: maskText(failure.error, masking) });
  }

  /**
   * Turns masks back into their values, to be shown only to the person. A mask from before a
   * restart stays a mask.
   */
  reveal<Value>(value: Value): Value {
    const text = (masked: string): unknown =>
      WHOLE_MASK.test(masked) ? (this.#hidden.get(masked)?.secret ?? masked) : key(masked);
    const key = (masked: string): string => masked.replace(MASK, (mask) => String(text(mask)));
    const once = (masked: unknown): unknown => mapLeaves(masked, { text, key }, rootSpot());
    // A secret may itself hold the mask of a smaller one.
    return once(once(value)) as Value;
  }

  /**
   * Replaces each mask in a write's arguments with its real value, if the write puts it back where
   * it was read from. A mask anywhere else is an error: writing the mask would destroy a real
   * value, and writing the real value would let the agent read it from the page.
   */
  restore(write: Access): Promise<Arguments> {
    return inSlices(
      mapLeavesInSteps(write.arguments, this.#restoring(write), rootSpot()),
    ) as Promise<Arguments>;
  }

  #learnFrom(call: RecordedCall): void {
    for (const text of meantForPasswords(call)) {
      this.remember(text);
      this.typed.note(call.id, text, true);
    }
  }

  #restoring(write: Access): Change {
    const refusal = (name: string, mask: string): ToolError =>
      new ToolError(
        'INVALID_ARGUMENT',
        `${name} holds ${mask}, which only stands for a secret. Nothing was changed.`,
        'Leave that value out, and it stays as it is.',
      );
    return {
      text: (text, spot) => {
        const masks = text.match(MASK);
        if (!masks) return text;
        const place = placeOf(spot, write);
        const real = this.reveal<unknown>(text);
        const isHome = place && masks.every((mask) => this.#hidden.get(mask)?.places.has(place));
        // Text added next to a token can change its shape, so that the next read would no longer mask it.
        const readBack = isHome ? String(mapLeaves(real, this.#hiding(write, []), spot)) : '';
        if (WHOLE_MASK.test(readBack) || masks.every((mask) => readBack.includes(mask))) return real;
        throw refusal(`"${lastStepOf(spot.key)}"`, masks[0]);
      },
      key(key) {
        const mask = key.length > 16 && key.match(MASK)?.[0];
        if (mask) throw refusal('A key', mask);
        return key;
      },
    };
  }

  *#masking(value: unknown, readBy: Access): Steps<unknown> {
    if (!this.isOn) return value;
    if (isImage(value)) {
      const { data, ...details } = value;
      return {
        ...value,
        ...((yield* this.#masking(Object.fromEntries(Object.entries(details)), readBy)) as object),
      };
    }
    const asked = readBy.arguments.path ?? readBy.arguments.expression;
    const root = rootSpot(typeof asked === 'string' ? asked : '');
    const harvest: string[] = [];
    const change = this.#hiding(readBy, harvest);
    const isSmall = !isLarge(value);
    const masked = isSmall ? mapLeaves(value, change, root) : yield* mapLeavesInSteps(value, change, root);
    // A value that was found under a secret key may also occur elsewhere in the same result.
    const learned = harvest.splice(0).filter((secret) => this.#harvested.add(secret));
    return learned.length > 0 ? yield* mapLeavesInSteps(value, change, root) : masked;
  }

  #hiding(readBy: Access, harvest: string[]): Change {
    const known = [this.#known, this.#harvested];
    const inText = (spot?: Spot): TextMasking => ({
      known,
      hide: (secret) => this.#hide(secret, spot && placeOf(spot, readBy)),
    });
    const asWhole = (text: string, spot: Spot): string | undefined => {
      if (!isSecretValue(text, spot.standing) && !isPin(text, spot.key)) return undefined;
      const isDistinctive = looksGenerated(text, 8) && !WHOLE_MASK.test(text);
      if (harvest.length < MAX_HARVEST && isDistinctive) harvest.push(text);
      return this.#hide(text, placeOf(spot, readBy));
    };
    return {
      text: (text, spot) =>
        asWhole(text, spot) ?? (mayHoldSecret(text, known) ? maskText(text, inText(spot)) : text),
      *longText(text, spot) {
        return asWhole(text, spot) ?? (yield* maskLongText(text, inText(spot)));
      },
      number: (value, spot) =>
        isSecretNumber(value, spot.standing, spot.key, spot.isItem)
          ? this.#hide(value, placeOf(spot, readBy))
          : value,
      key: (key) =>
        key.length >= MIN_SECRET_KEY_LENGTH && mayHoldSecret(key, known) ? maskText(key, inText()) : key,
    };
  }

  /** Returns the mask for a secret. Two masks are equal if their secrets and scopes are equal. */
  #hide(secret: string | number, place?: string, scope = ''): string {
    const text = String(secret);
    if (WHOLE_MASK.test(text)) return text;
    const hash = createHash('sha256').update(this.#salt);
    hash.update(`${scope} ${typeof secret} ${text.length} ${text.slice(0, 4 * MAX_HIDDEN_LENGTH)}`);
    const mask = `[masked:${hash.digest('hex').slice(0, 8)}]`;
    if (text.length > MAX_HIDDEN_LENGTH) return mask;

    // V8 keeps a whole string alive for as long as a slice of it lives, so the secret is copied.
    const hidden = this.#hidden.get(mask) ?? { secret: structuredClone(secret), places: new Set<string>() };
    if (place && hidden.places.size < MAX_PLACES) hidden.places.add(place);
    this.#hidden.set(mask, hidden);
    return mask;
  }
}

/**
 * Identifies where a value was read: one key of one object in one app. Calls that name no object,
 * such as the browser's, have no such place.
 */
function placeOf({ key, standing }: Spot, { arguments: args, place }: Access): string | undefined {
  const subject = SUBJECT_ARGUMENTS.map((name) => args[name]).find((value) => typeof value === 'string');
  const isNamedSecret = standing !== 'open' && standing !== 'doubtful';
  return subject && `${place?.app ?? ''} ${subject} ${lastStepOf(key)} ${String(isNamedSecret)}`;
}

function lastStepOf(path: string): string {
  return path.slice(path.lastIndexOf('.') + 1);
}
