import { characterEvents } from '../keys.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import type { Visit } from '../tools/visit.ts';

/** How long a box that has been filled may take to pass the focus to the next. */
const ADVANCE_MS = 300;

type Focus = Awaited<ReturnType<typeof focusOn>>;

export interface Typing {
  signal?: AbortSignal;
  /** Called before each key with the element that will receive it. */
  beforeKey?(index: number, focus: Focus): void;
}

/** Key events are one code point each, and a line break of any kind is the Enter key. */
export const charactersOf = (text: string): string[] => Array.from(text.replace(/\r\n?/g, '\n'));

/** Types key by key into whatever has the focus, and stops early if the page begins to leave. */
export async function typeKeys(visit: Visit, text: string, typing: Typing = {}): Promise<void> {
  const { input } = visit;
  for (const [index, character] of charactersOf(text).entries()) {
    typing.signal?.throwIfAborted();
    if (input.isLeaving) return;
    let focus = await focusOn(visit.page.frames.list());
    if (index > 0 && focus?.isFull) {
      await input.rest(focus.frame, ADVANCE_MS);
      focus = await focusOn(visit.page.frames.list());
    }
    typing.beforeKey?.(index, focus);
    await input.keys(characterEvents(character));
  }
}

/** The iframes are asked only if the main document has passed the focus to one of them. */
export async function focusOn([main, ...iframes]: Frame[]) {
  const ask = async (frame: Frame) => {
    const focused = await frame.call('focused').catch(unlessGone);
    return focused && { ...focused, frame };
  };
  const own = main && (await ask(main));
  if (own) return own;
  const answers = await Promise.all(iframes.map(ask));
  return (
    answers.find((answer) => answer?.isSecret) ??
    answers.find((answer) => answer?.label) ??
    answers.find(Boolean)
  );
}
