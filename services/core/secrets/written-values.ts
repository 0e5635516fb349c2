import { type Standing, wordsOf } from './secret-keys.ts';
import { isPin, isSecretNumber, isSecretValue, looksGenerated } from './secret-values.ts';

/** In a configuration file, a value without quotes is text. In source code it is an expression. */
export type Syntax = 'config' | 'code' | 'unknown';

/** A name in a text, with what the name says about the secrecy of its value. */
export interface Name {
  text: string;
  standing: Standing;
}

/** A value without quotes, and its surroundings. */
export interface BareValue {
  /** The value up to the first space or closing punctuation. */
  word: string;
  /** From the start of the value to the end of its line, without a comment. */
  line: string;
  /** The text between the name and the value, including spaces. */
  operator: string;
  /** Whether the name is the first thing on its line, as in a configuration file. */
  startsLine: boolean;
  isAmongCode(): boolean;
}

const PLACEHOLDER =
  /^(\w+ )?(\$\{|\$\(|\{\{|#\{|<%)|^(\$[A-Z_]+|\$\d|%\w+%|(\w+ )?(%s|\{\w*\})(:(%s|\{\w*\}))?|#[\da-f]{6}|[^\w\s]{1,2}|<[\w -]+>|[*•.…]+|(Bearer|Basic|token) ?)$/;
const VERSION = /^(workspace:|[~^>=]{0,2}\d+\.\d+\.[\dx]+(-[a-z]+[.\d]*)?$)/;
const EVERYDAY_WORDS =
  /\b(the|an?|is|to|of|for|your|must|not|no|too|be|or|and|at|required|invalid|missing|expired|enter|password|token)\b/i;

const KEYWORD_OR_TYPE =
  /^(await|new|async|function|typeof|yield|return|this|self|lambda|not|if|null|nil|none|undefined|true|false|yes|no|string|str|number|int|bool|boolean|bytes|any|unknown|object|void|required|optional|filled|emptied)[?!]?$/i;
const EXPRESSION =
  /^[!&*@$]{0,2}[a-z_$][\w$]*((\??\.|::|->)[#\w$]+)*(\?\.)?[([<]|^!{0,2}[([{</]|^(\+\+|--|\.\.\.)/i;
const VARIABLE = /^[!&*@$]{0,2}[a-z_$][\w$]*((\??\.|::|->)[#\w$]+)*[!?]?$/i;
const OBJECT_PATH =
  /^(this|self|process|import|env|props|state|config|settings|req|request|data|form|user)\./;

/** Judges a value in quotes, or one that is otherwise known to be text. */
export function isSecretText(value: string, name: Name): boolean {
  if (isPin(value, name.text)) return true;
  if (!isSecretValue(value, name.standing) || PLACEHOLDER.test(value) || VERSION.test(value)) return false;
  // A label or a constant repeats its name, as in `SET_TOKEN = 'auth/setToken'`.
  const repeatsName =
    /^[a-z_ /:-]+$/i.test(value) && wordsOf(value.split('/').at(-1) ?? '') === wordsOf(name.text);
  const isSentence = /^[A-Z][a-z]* /.test(value) && !/^(Bearer|Basic|Token) \S+$/.test(value);
  return !repeatsName && !(isSentence && EVERYDAY_WORDS.test(value));
}

/** The part of a value without quotes that is a secret, if it is one. */
export function secretInBare(value: BareValue, name: Name, syntax: Syntax): string | undefined {
  const { word, line, operator, startsLine } = value;
  if (!word || KEYWORD_OR_TYPE.test(word) || PLACEHOLDER.test(line) || PLACEHOLDER.test(word))
    return undefined;
  if (/^\d+$/.test(word) && (!startsLine || word === line || /^\d+[,;]/.test(line))) {
    return isSecretNumber(Number(`1${word.slice(1, 15)}`), name.standing, name.text) ? word : undefined;
  }
  const secret = syntax === 'config' && startsLine ? line : textIn(value, name, syntax);
  if (secret === undefined || !isSecretText(secret, name)) return undefined;
  // These forms are YAML's tags, anchors and aliases.
  return operator.includes(':') && /^(![A-Z][a-z]+ |[*&][a-z_-]+$)/.test(secret) ? undefined : secret;
}

/** Tells text from an expression by the value's own form and by what surrounds it. */
function textIn(value: BareValue, name: Name, syntax: Syntax): string | undefined {
  const { word, line, operator, startsLine } = value;
  if (EXPRESSION.test(line) || OBJECT_PATH.test(word)) return undefined;
  const rest = line.slice(word.length);
  const isVariable = VARIABLE.test(word);
  const isGenerated = isVariable
    ? looksGenerated(word) && !/\.|^[a-z]+\d*([A-Z][a-z]+\d*)+$/.test(word)
    : looksGenerated(word) || /^[a-z]\w*-\w[\w-]{2,}$/i.test(word);
  const isAmongCode = (): boolean =>
    syntax === 'code' || /^(this|self)\./.test(name.text) || value.isAmongCode();
  const isConstantName = /^[A-Z\d_]+$/.test(name.text);

  // Shells, environment files and connection strings put no space around `=`. Named arguments in
  // code may be written in the same way.
  if (operator === '=') {
    const isArgument = isVariable && !isGenerated && /^[,)]/.test(rest) && !isConstantName;
    if (isArgument || (isVariable && /^[;}]/.test(rest) && word.includes('.'))) return undefined;
    const isWholeLine = startsLine && !/\s|[&;]\w+=/.test(line) && !/[,;)]$/.test(line);
    return isWholeLine ? line : word;
  }
  if (!startsLine || /[,;{(]$/.test(line) || /^ *([|&?+*/%=<>-]|as |in |if |or |and )/.test(rest)) {
    if (isGenerated) return isVariable && /^[a-z]{1,8}\d$/i.test(word) && isAmongCode() ? undefined : word;
    // Prose may quote a line of an environment file.
    const isQuotedSetting =
      !startsLine &&
      name.text.includes('_') &&
      (isConstantName || operator.includes('=')) &&
      /^\w[^.]{2,}\.?$/.test(word);
    return isQuotedSetting && !EVERYDAY_WORDS.test(word) && !/^[,)}]/.test(rest) && !isAmongCode()
      ? word
      : undefined;
  }
  if (/\s/.test(line)) {
    if (isGenerated) return word;
    return isAmongCode() || (!isConstantName && EVERYDAY_WORDS.test(line)) ? undefined : line;
  }
  if (!isVariable || rest) return line;
  if (syntax === 'code') return undefined;
  if (isGenerated) return line;
  const isNamedLikeCode = /^[a-z]+([A-Z][a-z]+)+$|^[A-Z][a-z]+([A-Z][a-z]+)*$|\./.test(word);
  if (isConstantName) return (isNamedLikeCode || /^[A-Z_]+$/.test(word)) && isAmongCode() ? undefined : line;
  return isAmongCode() || (isNamedLikeCode && /token|password|key|secret|cookie|credential/i.test(word))
    ? undefined
    : line;
}
