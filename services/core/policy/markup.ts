import { ToolError } from '../../base/tool-error.ts';

const ACTIVE_TAG = /<(script|iframe|object|embed|base)\b/i;
/** Neo.mjs escapes no quotes in classes, ids and styles, so a quote opens the way to an attribute as a tag does. */
const OPENING = /<[a-z]|"/i;
const HANDLER = /[\s/"']on[a-z]+\s*=/i;
const HANDLER_KEY = /(^|[\s/"'])on[a-z]+\s*$/i;
const SCRIPT_URL = /(^|[="'])[\0- ]*javascript:/i;
/** Code calls or assigns, perhaps in an encoding. That tells `onclick: 'go()'` from `online: 'yes'`. */
const CODE = /[(=`&%]/;
/** Under these, `text` is a name like any other, and not the config that Neo.mjs escapes. */
const UNESCAPED = /^(data|style|wrapperStyle)$/;

/** Configs, state and records can all reach the page as HTML, where code would run without being asked about. */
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

/** As a browser reads an address in an attribute. */
function asUrl(text: string): string {
  return text
    .replace(/&#(x[\da-f]+|\d+);?/gi, (_, code: string) => String.fromCharCode(Number(`0${code}`)))
    .replaceAll('&colon;', ':')
    .replace(/[\t\n\r]|&(Tab|NewLine);/g, '');
}
