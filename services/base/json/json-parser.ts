import type { Steps } from '../async/slices.ts';
import { largeValues, MAX_JSON_DEPTH, setMember, STEP_SIZE } from './json.ts';

const [QUOTE, BACKSLASH, COMMA, LETTER_U] = [0x22, 0x5c, 0x2c, 0x75];
const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];
const LONGEST_ESCAPE = 6;
const MANY_KEYS = 2000;

/**
 * `JSON.parse` in steps, for text or UTF-8 bytes. A large container nested deeper than
 * MAX_JSON_DEPTH is returned empty.
 */
export function* parseJson(source: string | Buffer): Steps<unknown> {
  if (source.length <= 4 * STEP_SIZE) return JSON.parse(source.toString()) as unknown;
  return yield* new Parser(source).whole();
}

/** Returns undefined if the source is not JSON. */
export function* tryParseJsonInSteps(source: string | Buffer): Steps<unknown> {
  try {
    return yield* parseJson(source);
  } catch {
    return undefined;
  }
}

/** `Buffer.concat` in steps. */
export function* concatenate(chunks: Uint8Array[]): Steps<Buffer> {
  if (chunks.length <= 2) return Buffer.concat(chunks);
  const whole = Buffer.allocUnsafe(chunks.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
    yield;
  }
  return whole;
}

/** The state of a scan. Depths are counted from the container in which the scan began. */
interface Scan {
  depth: number;
  deepest: number;
  isInString: boolean;
  /** The offset of the last comma between the container's own members, or of its closing bracket. */
  boundary: number;
}

/**
 * Finds where runs of small members end, and leaves the parsing of each run to `JSON.parse`. That is several
 * times as fast as the streaming parsers on npm, which build every value in JavaScript.
 */
class Parser {
  readonly #source: string | Buffer;
  #position = 0;

  constructor(source: string | Buffer) {
    this.#source = source;
  }

  *whole(): Steps<unknown> {
    const value = yield* this.#value(0);
    if ((yield* this.#nextCharacter()) !== '') throw this.#unexpected();
    return value;
  }

  *#value(level: number): Steps<unknown> {
    const first = yield* this.#nextCharacter();
    if (first === '"') return yield* this.#string();
    if (first !== '[' && first !== '{') {
      return JSON.parse(this.#take(this.#peek().search(/[\s,\]}]|$/))) as unknown;
    }
    this.#position++;
    return level > MAX_JSON_DEPTH ? yield* this.#skipContainer() : yield* this.#container(first, level);
  }

  *#container(open: '[' | '{', level: number): Steps<object> {
    const close = open === '[' ? ']' : '}';
    const items: unknown[] = [];
    const members: Record<string, unknown> = {};
    const keys: string[] = [];
    const add = (key: string, value: unknown): void => {
      if (!Object.hasOwn(members, key)) keys.push(key);
      setMember(members, key, value);
    };
    let depth = 1;
    let separator = yield* this.#nextCharacter();
    if (separator === close) this.#position++;
    while (separator !== close) {
      const window = this.#peek();
      const scan = newScan();
      scanMembers(window, scan);
      if (scan.boundary >= 0) {
        const text = this.#take(scan.boundary);
        if (!/\S/.test(text)) throw this.#unexpected();
        const run = JSON.parse(open + text + close) as unknown[] | Record<string, unknown>;
        if (Array.isArray(run)) for (const item of run) items.push(item);
        else for (const key of Object.keys(run)) add(key, run[key]);
        depth = Math.max(depth, 1 + scan.deepest);
        yield;
      } else {
        const key = open === '{' ? yield* this.#key() : undefined;
        yield;
        const value = yield* this.#value(level + 1);
        if (key === undefined) items.push(value);
        else add(key, value);
        depth = Math.max(depth, 1 + (largeValues.get(value as object)?.depth ?? 0));
      }
      separator = yield* this.#nextCharacter();
      if (separator !== ',' && separator !== close) throw this.#unexpected();
      this.#position++;
    }
    const container = open === '[' ? items : members;
    largeValues.set(container, { depth, keys: keys.length > MANY_KEYS ? keys : undefined });
    return container;
  }

  *#key(): Steps<string> {
    if ((yield* this.#nextCharacter()) !== '"') throw this.#unexpected();
    const key = yield* this.#string();
    if ((yield* this.#nextCharacter()) !== ':') throw this.#unexpected();
    this.#position++;
    return key;
  }

  *#string(): Steps<string> {
    let text = '';
    for (this.#position++; ; yield) {
      const window = this.#peek();
      if (!window) throw this.#unexpected();
      const end = endOfPiece(window);
      text += JSON.parse(`"${this.#take(end)}"`) as string;
      if (window.charCodeAt(end) !== QUOTE) continue;
      this.#position++;
      return text;
    }
  }

  *#skipContainer(): Steps<unknown[]> {
    const scan = newScan();
    for (; scan.depth >= 0; yield) {
      const window = this.#peek();
      if (!window) throw this.#unexpected();
      this.#position += scanMembers(window, scan);
    }
    const empty: unknown[] = [];
    largeValues.set(empty, { depth: 1 });
    return empty;
  }

  /** Passes over white space. Gives an empty string at the end of the source. */
  *#nextCharacter(): Steps<string> {
    for (let length = 1; ; length = STEP_SIZE) {
      const window = this.#peek(length);
      const offset = window.search(/[^ \t\r\n]|$/);
      this.#position += offset;
      if (offset < window.length || !window) return window.charAt(offset);
      yield;
    }
  }

  /** Bytes are read as Latin-1 here, so that an offset in the result is also one in the source. */
  #peek(length = STEP_SIZE): string {
    const [source, start] = [this.#source, this.#position];
    return typeof source === 'string'
      ? source.slice(start, start + length)
      : source.toString('latin1', start, start + length);
  }

  #take(length: number): string {
    const [source, start] = [this.#source, this.#position];
    this.#position += length;
    return typeof source === 'string'
      ? source.slice(start, start + length)
      : source.toString('utf8', start, start + length);
  }

  #unexpected(): SyntaxError {
    const what = this.#position < this.#source.length ? 'character' : 'end';
    return new SyntaxError(`Unexpected ${what} in JSON at position ${this.#position}`);
  }
}

const newScan = (): Scan => ({ depth: 0, deepest: 0, isInString: false, boundary: -1 });

/** Reads on until the container closes or the window ends, and returns how far it read. */
function scanMembers(window: string, scan: Scan): number {
  let offset = 0;
  let deepest = scan.deepest;
  for (; offset < window.length && scan.depth >= 0; offset++) {
    const code = window.charCodeAt(offset);
    if (scan.isInString) {
      if (code === BACKSLASH) offset++;
      else if (code === QUOTE) scan.isInString = false;
    } else if (code === QUOTE) scan.isInString = true;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) deepest = Math.max(deepest, ++scan.depth);
    else if (code === COMMA ? scan.depth === 0 : isClosing(code) && --scan.depth < 0) {
      scan.boundary = offset;
      scan.deepest = deepest;
    }
  }
  return offset;
}

function isClosing(code: number): boolean {
  return code === CLOSE_LIST || code === CLOSE_OBJECT;
}

/**
 * Returns the offset of the string's closing quote. If the window has none, it returns an offset
 * near the window's end that splits no escape and no character.
 */
function endOfPiece(window: string): number {
  const limit = window.length < STEP_SIZE ? window.length : window.length - 2 * LONGEST_ESCAPE;
  let offset = 0;
  while (offset < limit) {
    const code = window.charCodeAt(offset);
    if (code === QUOTE) return offset;
    offset += code !== BACKSLASH ? 1 : window.charCodeAt(offset + 1) === LETTER_U ? LONGEST_ESCAPE : 2;
  }
  // In UTF-8, up to three bytes of the form 10xxxxxx continue a character.
  for (let extra = 0; extra < 3 && window.charCodeAt(offset) >> 6 === 0b10; extra++) offset++;
  return offset;
}
