// These checks keep permission to write values or call methods from bypassing the approval that
// code needs.
import type { Path } from '../core/adapter.ts';
import { PageError } from '../core/errors.ts';
import { MASK, refuseMask } from '../core/secrets.ts';
import { isObject } from './kinds.ts';
import { platformKind } from './live.ts';
import { formatPath, liveChildOf, opened, valueAt } from './paths.ts';

const REFLECTION = /^(constructor|prototype|__\w+__)$/;
const HARMLESS_METHOD =
  /^(focus|blur|click|select|scroll(To|By|IntoView)?|play|pause|reset|requestSubmit|(check|report)Validity|show(Modal)?|close|abort|getBoundingClientRect)$/;

const MARKUP_KEY = /^(innerhtml|outerhtml|srcdoc|__html)$/;
const URL_KEY = /(url|uri|href|src|link|action|path)s?$|^(to|data)$/;
const TAG_KEY = /^(as|is|tag|tagname|component)$/;
const ACTIVE_TAG = /<(script|iframe|frame|object|embed|base|meta)[\s/>]/i;
/**
 * An HTML character reference near the start of a URL also counts, because it could spell
 * `javascript:`.
 */
const ACTIVE_ATTRIBUTE = /[\s/"']on[a-z]+\s*=|=["'\s]*javascript:|(href|src|action)\s*=["'\s]*\w*&/i;

/**
 * Refuses paths through browser objects and constructors, which could reach `eval` or `Function`.
 */
export function checkCallable(root: unknown, path: Path): void {
  let holder = root;
  for (const [depth, key] of path.entries()) {
    const isOwn =
      holder instanceof HTMLElement && holder.localName.includes('-') && !(key in HTMLElement.prototype);
    const isHarmless = depth === path.length - 1 && HARMLESS_METHOD.test(key);
    if (REFLECTION.test(key) || (platformKind(holder) && !isOwn && !isHarmless)) {
      const message = `"${key}" is not one of the app's own functions or values, so call_method does not reach it.`;
      throw new PageError('INVALID_ARGUMENT', message, 'Use evaluate, which is approved on its own.');
    }
    holder = opened(liveChildOf(holder, key));
  }
}

/**
 * Refuses text that could run as script, and the password mask, unless the app already holds that
 * text there.
 */
export function checkTexts(path: Path, value: unknown, held?: unknown): void {
  if (isObject(value)) {
    const members =
      value instanceof Map ? [...value] : Object.entries(value instanceof Set ? [...value] : value);
    for (const [key, member] of members)
      checkTexts([...path, String(key)], member, valueAt(held, [String(key)]));
  } else if (typeof value === 'string' && value !== held) {
    if (value === MASK) refuseMask();
    if (!isScript(path, value)) return;
    const message = `"${formatPath(path)}" could run as script in the page, and this tool only writes values.`;
    throw new PageError('INVALID_ARGUMENT', message, 'Use evaluate or patch_code for code.');
  }
}

function isScript(path: Path, text: string): boolean {
  // Vue treats `.innerHTML` and `^onclick` like the names without a prefix.
  const key = (path.findLast((step) => !/^\d+$/.test(step)) ?? '').replace(/^[.^]/, '').toLowerCase();
  if (MARKUP_KEY.test(key) || (key.startsWith('on') && key in HTMLElement.prototype)) return true;
  if (URL_KEY.test(key) && URL.parse(text)?.protocol === 'javascript:') return true;
  if (TAG_KEY.test(key) && /^script$/i.test(text)) return true;
  // Any state may be rendered as HTML. Browsers ignore line breaks in URLs, so the text is also
  // tested without them.
  const markup = /<[a-z][^]*/i.exec(text)?.[0] ?? '';
  return (
    ACTIVE_TAG.test(`${markup} `) || ACTIVE_ATTRIBUTE.test(`${markup} ${markup.replace(/[\t\n\r]/g, '')}`)
  );
}
