import { LRUCache } from 'lru-cache';
import { isRecord } from '../../base/json/json.ts';
import { isSecretKey } from './secret-keys.ts';

type Arguments = Record<string, unknown>;

/** A call as the journal records it. Its arguments may have failed validation. */
export interface RecordedCall {
  id: string;
  tool: string;
  arguments: Arguments;
}

const TYPING_TOOLS = ['fill', 'type_text', 'press_key'];

/** The arguments that hold typed text, including names that a caller may use by mistake. */
const TYPED_ARGUMENT = /^(values?|text|keys?|input|content|string)$/;
const TARGET_ARGUMENT = /^(target|targetId|selector|element|name|label|css|field)$/;

/** Named keys and shortcuts, which type no text. Space is not among them, since it types a character. */
const COMMAND_KEY =
  /^((Shift\+)?(Control|Ctrl|Alt|Option|Meta|Cmd|Command|Mod|ControlOrMeta)\+.{1,30}|(Shift\+)?(Enter|Return|Tab|Esc(ape)?|Backspace|Del(ete)?|Insert|Home|End|(Page|Arrow)?(Up|Down|Left|Right)|F\d\d?|Shift|Control|Alt|Meta|CapsLock|ContextMenu))$/i;

const MAX_CALLS = 2000;
const MAX_STEPS = 1000;

export function typesCharacter(key: string): boolean {
  return !COMMAND_KEY.test(key);
}

/**
 * Text that an agent types counts as a secret until the page has shown that it goes into an
 * ordinary field. If a call misses its field or is refused, the page never shows that, so the text
 * stays masked.
 */
export class TypedText {
  readonly #isPlain = new LRUCache<string, Map<string, boolean>>({ max: MAX_CALLS });

  /**
   * Records what kind of field a call's text is about to enter. If any of its fields is a password
   * field, the text stays secret.
   */
  note(callId: string, text: unknown, isSecretField: boolean): void {
    const texts = this.#isPlain.get(callId) ?? new Map<string, boolean>();
    for (const one of [text].flat().map((part) => digestOf(String(part)))) {
      texts.set(one, !isSecretField && texts.get(one) !== false);
    }
    this.#isPlain.set(callId, texts);
  }

  /** Makes what is noted for a step hold for the call that lists the step as well, and the other way round. */
  shareWith(stepId: string, callId: string): void {
    const texts = this.#isPlain.get(callId) ?? new Map<string, boolean>();
    for (const [digest, isPlain] of this.#isPlain.get(stepId) ?? []) {
      texts.set(digest, isPlain && texts.get(digest) !== false);
    }
    this.#isPlain.set(callId, texts).set(stepId, texts);
  }

  /** A call's arguments, with each typed text that is not known to be plain passed through `hide`. */
  replaceIn(call: RecordedCall, hide: (text: string) => string): Arguments {
    const replace = (value: unknown, name: string): unknown => {
      if (Array.isArray(value)) return value.map((item) => replace(item, name));
      if (typeof value !== 'string' && typeof value !== 'number') return value;
      const text = String(value);
      const isHarmless = !text || (name === 'key' && !typesCharacter(text));
      return isHarmless || this.#isPlain.get(call.id)?.get(digestOf(text)) ? value : hide(text);
    };
    const replaceAll = (args: Arguments): Arguments =>
      Object.fromEntries(
        Object.entries(args).map(([name, value]) => [
          name,
          TYPED_ARGUMENT.test(name) ? replace(value, name) : value,
        ]),
      );
    const { tool, arguments: args } = call;
    if (TYPING_TOOLS.includes(tool)) return replaceAll(args);
    if (!Array.isArray(args.steps)) return args;
    return {
      ...args,
      steps: args.steps.map((step: unknown) => (isTypingStep(step) ? replaceAll(step) : step)),
    };
  }
}

/**
 * Returns the texts that a call aims at a field that it names as a password, whether or not the
 * page has such a field.
 */
export function meantForPasswords({ tool, arguments: args }: RecordedCall): string[] {
  const listed = (name: string): Arguments[] =>
    Array.isArray(args[name]) ? args[name].slice(0, MAX_STEPS).filter(isRecord) : [];
  const entries = TYPING_TOOLS.includes(tool)
    ? [args]
    : [
        ...listed('steps').filter(isTypingStep),
        ...listed('events').map(({ targetId, options }) => ({ targetId, ...(isRecord(options) && options) })),
      ];
  const textsUnder = (entry: Arguments, names: RegExp): string[] =>
    Object.entries(entry)
      .filter(([name]) => names.test(name))
      .flatMap(([, value]) => (isRecord(value) ? Object.values(value) : [value]))
      .filter((value) => typeof value === 'string');
  return entries
    .filter((entry) => textsUnder(entry, TARGET_ARGUMENT).some(namesPassword))
    .flatMap((entry) => textsUnder(entry, TYPED_ARGUMENT))
    .filter((text) => typesCharacter(text) && !/^(true|false|off)$/i.test(text));
}

function namesPassword(label: string): boolean {
  return isSecretKey(label) && !/cookies?\W*$/i.test(label.slice(-20));
}

function isTypingStep(step: unknown): step is Arguments {
  return isRecord(step) && TYPING_TOOLS.includes(step.do as string);
}

/** Returns a short key for a text, so that a long text need not be kept in memory. */
function digestOf(text: string): string {
  return `${text.length} ${Buffer.from(text.slice(0, 100)).toString()}`;
}
