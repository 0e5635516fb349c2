import type { Steps } from '../../base/async/slices.ts';
import { findBehindEscapes, JSON_ESCAPING } from './escaped-text.ts';
import { NAME_HINT, type Standing, standingOf, standingOfMember } from './secret-keys.ts';
import { looksRandom, type Span } from './secret-values.ts';
import { isSecretText, type Name, secretInBare, type Syntax } from './written-values.ts';

/** The longest value that is read after a secret's name. */
export const MAX_VALUE_LENGTH = 16_000;

const HINT = new RegExp(NAME_HINT.source, 'gi');
const NAME_CHARACTER = /[\w$.%[\]-]/;
const MAX_NAME_REACH = 80;
const NAMES_PER_STEP = 50;

// The patterns below are sticky: each is tried at one offset, and reads a bounded stretch from there.
const NAME_END = /(?:[\w$.%-]|\[[\w%-]{0,40}\]|\](?=[[="])){0,80}/y;
const NAME_CLOSE = /(?:\\?["'`]\]?)?/y;
const TYPE = String.raw`(?:\??: ?[&\w]{1,20}(?: \| \w{1,20})?(?:\[\])?| string)`;
const ASSIGNMENT = new RegExp(
  String.raw`${TYPE}[ \t]{1,8}=[ \t]{1,8}|[ \t]{0,40}(?::=|=>|\?=|=(?!=)|:(?![:-]))[ \t]{0,40}`,
  'y',
);
const COMPARISON = /[ \t]{0,8}[!=]==?[ \t]{0,8}/y;
const FALLBACK = /\)?[ \t]{0,8}(?:\|\||\?\?|or )=?[ \t]{0,8}|:-/y;
const NEXT_ARGUMENT = /, ?|\)\.(?:fill|type)\(|\(/y;
/**
 * Matches from a name that is given as a value, as in `{name: 'password', value: …}`, to the
 * `value` beside it. It covers JSON, YAML, source, markup and outlines.
 */
const PAIRED_VALUE =
  /(?:,?\s{1,40}|,)(?:[\w-]{1,20}="[^"\n]{0,80}"\s{1,40}|\[ref=\w{1,12}\] ){0,4}\\?["']?(?:value|content)\\?["']?[ \t]?[:=][ \t]{0,8}/iy;
const FORM_PART = /\r?\n(?:[\w-]{1,40}: [^\r\n]{0,200}\r?\n){0,3}\r?\n/y;
/** From a name in a tag, in an attribute or in the key of a property list, to the text of the element. */
const ELEMENT_START =
  /(?:(?: [\w:-]{1,40}="[^"<>]{0,200}"){0,4}|<\/key>\s{0,40}<string)>\s{0,40}(?:<!\[CDATA\[)?/y;
const ELEMENT_TEXT = /[^<>\r\n]{1,4000}?(?=(?:\]\]>)?\s{0,40}<\/)/y;
/** From a variable to the first value that it is given through a call that only holds it. */
const HOLDER =
  /(?:, set\w{1,60}\])? = (?:useState|useRef|ref|signal|\$state|new String|Buffer\.from|SecretStr)(?:<\w{1,20}>)?\(/y;
/** From a name to the word that a sentence, a command or a row of a table puts after it. */
const MENTION =
  /(?:(?: (?:for|of)(?: [\w.-]{1,30}){1,3}?)? (?:is|was|to):? |[ \t]{1,40}(?:\| {1,40})?)["'`]?/y;
const STRING_START = /(?:[bruf@]|\r?\n[ \t]{1,40})?("""|'''|\\?["']|`)/y;
const QUERY_VALUE = /[^\s&#"'`<>\\]{1,4000}/y;
const WORD = /(?:[^\s,;)}\]"'`<&\\]|\\(?![nr"])){1,4000}/y;
const LINE = /[^\r\n]{0,4000}/y;
const BLOCK_START = /([|>][+-]?)?[ \t]{0,40}\r?\n/y;
const BLOCK_LINE = /([ \t]{0,200})(- )?(?:["']?([\w.-]{1,80})["']?:(?: {1,40}|(?=[\r\n])))?/y;
const LITERAL_PART = /["'`()[\]{}]|([\w$-]{1,80})\\?["']? ?(?::|=>?) ?/g;

const JSON_STRING = /"((?:[^"\\\n]|\\.){0,16000})"?/g;

const SIGNS_OF_CODE = /[;{]\r?$|\w\([^\n]{0,80}\)|=>|^[ \t]{0,40}(const|let|def|class|import|return|func) /m;

/**
 * Adds the values that stand beside a secret's name: in query strings, form bodies, headers, command lines,
 * configuration files, markup and source code. Expressions, types and placeholders are left alone.
 */
export function* findNamedValues(text: string, syntax: Syntax, found: Span[]): Steps<void> {
  const reader = new Reader(text, syntax, found);
  for (let offset = 0, count = 1; ; count++) {
    HINT.lastIndex = offset;
    const hint = HINT.exec(text);
    if (!hint) break;
    offset = Math.max(HINT.lastIndex, reader.readAround(hint.index));
    if (count % NAMES_PER_STEP === 0) yield;
  }
  if (syntax !== 'code' && /\\[n"]/.test(text)) yield* findInJsonStrings(text, found);
}

/** JSON text may hold a whole file or request in one string, where line breaks and quotes are escaped. */
function* findInJsonStrings(text: string, found: Span[]): Steps<void> {
  for (const { index, 1: content = '' } of text.matchAll(JSON_STRING)) {
    if (!content.includes('\\') || !NAME_HINT.test(content)) continue;
    const inner = yield* findBehindEscapes(content, JSON_ESCAPING, (decoded, spans) =>
      findNamedValues(decoded, 'unknown', spans),
    );
    for (const [start, end] of inner) found.push([index + 1 + start, index + 1 + end]);
  }
}

class Reader {
  readonly #text: string;
  readonly #syntax: Syntax;
  readonly #found: Span[];
  /** Literals and blocks before this offset have been read, so nested names do not read them again. */
  #nestedEnd = 0;
  #surroundings?: { at: number; isCode: boolean };

  constructor(text: string, syntax: Syntax, found: Span[]) {
    this.#text = text;
    this.#syntax = syntax;
    this.#found = found;
  }

  /** Reads the name around an offset, and its value. Returns where to look for the next name. */
  readAround(offset: number): number {
    const text = this.#text;
    let start = offset;
    while (start > offset - MAX_NAME_REACH && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
    // In text that is itself JSON, `\n` comes before a name that starts a line.
    if (text[start - 1] === '\\' && start < offset) start++;
    const end = this.#after(NAME_END, offset) ?? offset;
    const valueStart = this.#after(NAME_CLOSE, end) ?? end;
    if (!/[ \t:=!?|,()<>\r\n]/.test(text.charAt(valueStart))) return end;

    const before = text.slice(Math.max(0, start - 60), start);
    const written = text.slice(start, end);
    const label = /^key$/i.test(written)
      ? (/\b(?:api|secret|access|private) $/i.exec(before)?.[0] ?? '')
      : '';
    const name = { text: label + written, standing: standingOf(label + written) };
    if (name.standing === 'open' && !/pin$/i.test(written)) return end;
    const count = this.#found.length;
    this.#readValueOf(name, before.slice(0, before.length - label.length), valueStart, valueStart > end);
    const isOneValue = this.#found.length === count + 1 && this.#nestedEnd < end;
    return isOneValue ? (this.#found[count]?.[1] ?? end) : end;
  }

  #readValueOf(name: Name, before: string, at: number, isQuoted: boolean): void {
    const doubtful: Name = { ...name, standing: name.standing === 'open' ? 'open' : 'doubtful' };
    let next: number | undefined;
    if (/; name="?$/.test(before) && (next = this.#after(FORM_PART, at))) {
      const part = this.#text.slice(next, next + MAX_VALUE_LENGTH);
      this.#add(next, part.slice(0, part.search(/\r?\n--|$/)), name);
    } else if ((next = this.#after(PAIRED_VALUE, at)) && (isQuoted || /name: $/.test(before))) {
      if (!this.#readString(next, name) && !isQuoted) this.#readBare(next, name, ': ', true);
    } else if ((next = this.#after(HOLDER, at))) {
      this.#readString(next, name);
    } else if ((next = this.#after(ASSIGNMENT, at))) {
      // These forms are not assignments: a branch of `a ? b : c`, a `case` label, and an attribute
      // that Vue or Angular binds to an expression.
      const isExpression =
        /(\? |case )(["'`][\w ]{0,40})?$| (v-[\w-]+)?:$/.test(before) || /^\[\w+\]$/.test(name.text);
      if (!isExpression) this.#readAssigned(next, name, before, this.#text.slice(at, next));
    } else if ((next = this.#after(FALLBACK, at))) {
      if (!this.#readString(next, name) && before.endsWith('{')) this.#addMatch(WORD, next, name);
    } else if ((next = this.#after(COMPARISON, at))) {
      this.#readString(next, name.standing === 'secret' && !before.endsWith('typeof ') ? name : doubtful);
    } else if ((next = this.#after(NEXT_ARGUMENT, at))) {
      if (isQuoted ? /\(\\?["'`]#?$/.test(before) : /(^|\.)(set|with)/.test(name.text))
        this.#readString(next, doubtful);
    } else if (/<(\w{1,20}:|key>)?$| name="$/.test(before) && (next = this.#after(ELEMENT_START, at))) {
      // An element with attributes may be a component or a button, whose text is a label.
      this.#addMatch(ELEMENT_TEXT, next, before.endsWith('<') && this.#text[at] === '>' ? name : doubtful);
    } else if (!isQuoted) this.#readNextWord(at, name, doubtful, before);
  }

  /** Reads a value that no sign ties to its name. The less the words around it say, the odder it has to look. */
  #readNextWord(at: number, name: Name, doubtful: Name, before: string): void {
    const isSet = /\b(ENV|define) $/.test(before);
    const isSaid = name.standing === 'secret' && this.#text.startsWith(' is ', at);
    const wordAt = (start: number): string => this.#match(WORD, start)?.[0].replace(/\.$/, '') ?? '';
    if (this.#text[at] === ' ' && (isSet || isSaid || name.text.startsWith('--'))) {
      const start = at + (isSaid ? 4 : 1);
      if (!this.#readString(start, isSaid ? doubtful : name))
        this.#add(start, wordAt(start), isSet ? name : doubtful);
    } else if (name.standing === 'secret' || name.standing === 'token') {
      const start = this.#after(MENTION, at);
      if (start && looksRandom(wordAt(start))) this.#add(start, wordAt(start), name);
    }
  }

  #readAssigned(at: number, name: Name, before: string, operator: string): void {
    const text = this.#text;
    if (operator === '=' && /[?&#]$/.test(before)) {
      if (!/[${:]/.test(text.charAt(at))) this.#addMatch(QUERY_VALUE, at, name);
      return;
    }
    if (this.#readString(at, name) || operator.includes('=>')) return;
    const line = /(?:^|\n)([ \t]*)(?:[-#;*] ?|\/\/ ?|(?:export|set|ENV|ARG) )?["']?$/.exec(before);
    if (/^[[{]/.test(text.charAt(at)) && !text.startsWith('[masked', at)) {
      // In JSX, braces hold an expression.
      if (at >= this.#nestedEnd && !text.startsWith('={', at - 1)) this.#readLiteral(at, name);
    } else if (line && operator.trim() === ':' && this.#match(BLOCK_START, at)) {
      if (at >= this.#nestedEnd && this.#syntax !== 'code') this.#readBlock(at, name, line[1]?.length ?? 0);
    } else if (!/\b(const|let|var) $/.test(before)) this.#readBare(at, name, operator, line !== null);
  }

  /** Returns where the string ends, or undefined if none starts here. A string that was cut ends with its line. */
  #readString(at: number, name: Name): number | undefined {
    const opening = this.#match(STRING_START, at);
    const quote = opening?.[1];
    if (!opening || !quote) return undefined;
    const text = this.#text;
    const start = at + opening[0].length;
    const limit = Math.min(text.length, start + MAX_VALUE_LENGTH);
    const spansLines = quote.length === 3 || quote === '`';
    let end = start;
    while (end < limit && !text.startsWith(quote, end) && (spansLines || !/[\r\n]/.test(text.charAt(end)))) {
      end += text[end] === '\\' ? 2 : 1;
    }
    const value = text.slice(start, end);
    const isOnNextLine = opening[0].includes('\n');
    if (isOnNextLine && (quote.length === 3 || text[end + 1] === ':')) return undefined;
    // In `'token: ' + token`, the quote closes the string that holds the name.
    const isClosing =
      /^([,;)\]}]? |[,;)\]}]{1,4}$| ?\+ ?\w)/.test(value) || (quote === '`' && value.includes('${'));
    if (!isClosing) this.#add(start, value, name);
    return end + quote.length;
  }

  #readBare(at: number, name: Name, operator: string, startsLine: boolean): void {
    const word = this.#match(WORD, at)?.[0] ?? '';
    const rest = startsLine ? (this.#match(LINE, at)?.[0] ?? '') : this.#text.slice(at, at + word.length + 8);
    const line = rest.slice(0, rest.search(/[ \t](#|\/\/)|$/)).trimEnd();
    const isAmongCode = (): boolean => this.#isAmongCode(at);
    const secret = secretInBare({ word, line, operator, startsLine, isAmongCode }, name, this.#syntax);
    if (secret) this.#found.push([at, at + secret.length]);
  }

  /** Reads the strings of an object or a list, but not those that it passes to a function. */
  #readLiteral(start: number, name: Name): void {
    const text = this.#text.slice(start, start + MAX_VALUE_LENGTH);
    const open: Standing[] = [];
    let member = name;
    let memberStart = 0;
    LITERAL_PART.lastIndex = 0;
    for (let part; (part = LITERAL_PART.exec(text));) {
      const [written, key] = part;
      const outer = open.at(-1) ?? name.standing;
      this.#nestedEnd = start + LITERAL_PART.lastIndex;
      if (key) {
        // The value of a lexer's token is source text.
        const isLexed =
          key === 'value' && outer === 'token' && /\b(type|kind)\b/.test(text.slice(0, part.index));
        member = { text: key, standing: isLexed ? 'tokens' : standingOfMember(outer, key) };
        memberStart = LITERAL_PART.lastIndex;
        const number = /^\d{3,20}\b/.exec(text.slice(memberStart, memberStart + 21));
        if (number) this.#readBare(start + memberStart, member, ':', false);
        continue;
      }
      const at = part.index - (text[part.index - 1] === '\\' ? 1 : 0);
      const current = at === memberStart ? member : { ...name, standing: outer };
      if ('[{('.includes(written)) open.push(written === '(' ? 'open' : current.standing);
      else if (']})'.includes(written)) {
        open.pop();
        if (open.length === 0) return;
      } else if (!/^.[\w$-]{1,80}\\?["'] ?(:|=>)/.test(text.slice(part.index, part.index + 90))) {
        const end = this.#readString(start + at, current) ?? 0;
        LITERAL_PART.lastIndex = Math.max(LITERAL_PART.lastIndex, end - start);
      }
    }
  }

  /** Reads what YAML nests under a name: members, items, or the lines of one text. */
  #readBlock(start: number, name: Name, indent: number): void {
    const opening = this.#match(BLOCK_START, start);
    const open = [{ indent: -1, standing: name.standing }];
    let at = start + (opening?.[0].length ?? 0);
    while (at < Math.min(this.#text.length, start + MAX_VALUE_LENGTH)) {
      const [lead = '', spaces = '', dash, key] = this.#match(BLOCK_LINE, at) ?? [];
      const line = this.#match(LINE, at)?.[0] ?? '';
      if (line.trim() && spaces.length + (dash ? 1 : 0) <= indent) return;
      if (opening?.[1]) this.#add(at + spaces.length, line.trim(), name);
      else if (dash ?? key) {
        const own = spaces.length + (dash?.length ?? 0);
        while ((open.at(-1)?.indent ?? -1) >= own) open.pop();
        const outer = open.at(-1)?.standing ?? name.standing;
        const member = { text: key ?? name.text, standing: key ? standingOfMember(outer, key) : outer };
        if (key) open.push({ indent: own, standing: member.standing });
        if (!this.#readString(at + lead.length, member)) this.#readBare(at + lead.length, member, ': ', true);
      }
      this.#nestedEnd = at += line.length + (this.#text[at + line.length] === '\r' ? 2 : 1);
    }
  }

  /** Whether the text around an offset looks like source code. Neighbouring values reuse one answer. */
  #isAmongCode(at: number): boolean {
    if (!this.#surroundings || Math.abs(at - this.#surroundings.at) > 100) {
      const isCode = SIGNS_OF_CODE.test(this.#text.slice(Math.max(0, at - 200), at + 200));
      this.#surroundings = { at, isCode };
    }
    return this.#surroundings.isCode;
  }

  #addMatch(pattern: RegExp, at: number, name: Name): void {
    this.#add(at, this.#match(pattern, at)?.[0] ?? '', name);
  }

  #add(start: number, value: string, name: Name): void {
    if (isSecretText(value, name)) this.#found.push([start, start + value.length]);
  }

  #match(pattern: RegExp, at: number): RegExpExecArray | null {
    pattern.lastIndex = at;
    return pattern.exec(this.#text);
  }

  #after(pattern: RegExp, at: number): number | undefined {
    pattern.lastIndex = at;
    return pattern.test(this.#text) ? pattern.lastIndex : undefined;
  }
}
