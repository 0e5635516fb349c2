import { isSecret } from '../aria.ts';
import { focusedElement, squash } from '../tree.ts';
import { wrap } from '../work/wrap.ts';
import {
  afterEvent,
  listen,
  prototypeOf,
  reasonOf,
  runChecks,
  send,
  teller,
  tellOutcome,
} from './notices.ts';

const EXCERPT_LENGTH = 80;
const LONGEST_WORD = 200;
const MAX_COPIED_LENGTH = 100_000;

const failed = (error: unknown): string => `Copying to the clipboard failed: ${reasonOf(error)}`;

/** Reports what a page copies. It never reads the clipboard, which may hold the user's own data. */
export function followClipboard(): void {
  const clipboard = prototypeOf('Clipboard');
  tellOutcome(clipboard, 'writeText', ([text]) => ({
    done: () => (Object(text) === text ? noteCopy(undefined, ['text']) : noteCopy(String(text))),
    failed,
  }));
  tellOutcome(clipboard, 'write', ([items]) => ({
    async done() {
      const item: unknown = Array.isArray(items) ? items[0] : undefined;
      if (!(item instanceof ClipboardItem)) return noteCopy(undefined, ['data']);
      const plain = item.types.includes('text/plain') ? await item.getType('text/plain') : undefined;
      return noteCopy(await plain?.text(), item.types);
    },
    failed,
  }));
  followCopyCommands();
}

/** Covers the keyboard's copy and cut, `execCommand`, and listeners that put in data of their own. */
function followCopyCommands(): void {
  const given = new WeakMap<DataTransfer, Map<string, string>>();
  wrap(DataTransfer.prototype, 'setData', (proceed, args, transfer) => {
    const [type, data] = args;
    if (typeof type === 'string')
      given
        .get(transfer)
        ?.set(/^text$/i.test(type) ? 'text/plain' : type, typeof data === 'string' ? data : '');
    return proceed(args);
  });

  const onCopy = (event: Event): void => {
    const { clipboardData, type } = event as ClipboardEvent;
    const tell = teller();
    const data = new Map<string, string>();
    if (clipboardData) given.set(clipboardData, data);
    let selected = selectedText(type);
    // The page's listeners may select something else before the browser copies.
    const reread = (): unknown => (selected = selectedText(type));
    addEventListener(type, reread);
    afterEvent(() => {
      removeEventListener(type, reread);
      if (!event.defaultPrevented)
        tell(selected ? noteCopy(selected) : 'No text was copied: none that can be is selected.');
      else if (data.size > 0) tell(noteCopy(data.get('text/plain'), [...data.keys()]));
      else tell(`The page prevented the browser's own ${type}.`);
    });
  };
  listen('copy', onCopy);
  listen('cut', onCopy);

  wrap(Document.prototype, 'execCommand', (proceed, args) => {
    const isDone = proceed(args);
    if (typeof args[0] !== 'string' || !/^(?:copy|cut)$/i.test(args[0])) return isDone;
    if (isDone) runChecks();
    else teller()('Copying to the clipboard failed: the browser refused execCommand.');
    return isDone;
  });
}

function selectedText(command: string): string {
  const focused = focusedElement();
  const canCut = focused?.matches(':read-write') ?? false;
  if (focused?.matches('input[type=password]') || (command === 'cut' && !canCut)) return '';
  return focused && isSecret(focused) ? '(a password)' : (getSelection()?.toString() ?? '');
}

/** Tells the host about a successful copy, and returns the sentence for the reply. */
function noteCopy(text: string | undefined, types: readonly string[] = []): string {
  if (text === undefined) return `Copied ${types.join(', ')} to the clipboard.`;
  if (text.length <= MAX_COPIED_LENGTH) send({ copied: text });
  return describeCopy(text);
}

function describeCopy(text: string): string {
  if (text.length <= EXCERPT_LENGTH) return `Copied to the clipboard: ${JSON.stringify(text)}`;
  // The excerpt ends between words, as the host could not recognise and mask a secret that is cut in two.
  const words = squash(text.slice(0, 1000)).split(' ');
  let excerpt = '';
  for (const word of words) {
    if ((excerpt + word).length > (excerpt ? EXCERPT_LENGTH : LONGEST_WORD)) break;
    excerpt += `${word} `;
  }
  const quoted = JSON.stringify(excerpt.trim() === text ? text : `${excerpt}…`);
  return `Copied ${text.length} characters to the clipboard${excerpt ? `: ${quoted}` : '.'}`;
}
