import { ToolError } from '../../base/tool-error.ts';

const ACTIVE_TAG = /<(script|iframe|object|embed|base)\b/i;
/**
 * Neo.mjs does not escape quotes in classes, ids and styles, so a quote can inject an attribute
 * just as a tag can.
 */
const OPENING = /<[a-z]|"/i;
const HANDLER = /[\s/"']on[a-z]+\s*=/i;
const HANDLER_KEY = /(^|[\s/"'])on[a-z]+\s*$/i;
const SCRIPT_URL = /(^|[="'])[\0- ]*javascript:/i;
/**
 * Code contains a call or an assignment, which may be encoded. This tells `onclick: 'go()'` from
 * `online: 'yes'`.
 */
const CODE = /[(=`&%]/;
/** Under these keys, `text` is an ordinary name, and not the `text` config that Neo.mjs escapes. */
const UNESCAPED = /^(data|style|wrapperStyle)$/;

/**
 * Throws if a value holds markup that would run code. Configs, state and records can all reach the
 * page as HTML, and that code would run without approval.
 */
export function refuseScript(value: unknown, path: string[] = []): void {
  // Neo.mjs joins a list where it expects a string.
  const texts = [value].flat(Infinity).filter((member) => typeof member === 'string');
  if (isScript(path, texts.join(' '))) {
    throw new ToolError(
      'FORBIDDEN',
      `"${path.join('.')}" could run as script in the page, and this tool only writes values.`,
      'Use the text config for plain text, simulate_event to type, and patch_code or evaluate for code.',
    );
  }
  if (typeof value !== 'object' || value === null) return;
  for (const [key, member] of Object.entries(value)) refuseScript(member, [...path, key]);
}

function isScript(path: string[], text: string): boolean {
  const steps = path.flatMap((key) => key.split('.')).filter((step) => !/^\d+$/.test(step));
  const key = steps.at(-1) ?? '';
  // A key of a vdom node is written out as the name of an attribute.
  if (isActiveMarkup(`<a _${path.at(-1) ?? ''}`)) return true;
  if (HANDLER_KEY.test(key) && CODE.test(text)) return true;
  if (key === 'text' && !steps.some((step) => UNESCAPED.test(step))) return false;
  return isActiveMarkup(key === 'tag' || key === 'nodeName' ? `<${text}` : text);
}

export function isActiveMarkup(text: string): boolean {
  const start = text.search(OPENING);
  if (ACTIVE_TAG.test(text) || (start >= 0 && HANDLER.test(text.slice(start)))) return true;
  return SCRIPT_URL.test(asUrl(text)) && CODE.test(text);
}

/** Normalises a text in the way that a browser does when it reads a URL from an attribute. */
function asUrl(text: string): string {
  return text
    .replace(/&#(x[\da-f]+|\d+);?/gi, (_, code: string) => String.fromCharCode(Number(`0${code}`)))
    .replaceAll('&colon;', ':')
    .replace(/[\t\n\r]|&(Tab|NewLine);/g, '');
}
