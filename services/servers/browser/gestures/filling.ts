import type { FieldValue } from '../../../../client/page/types.ts';
import { characterEvents } from '../keys.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';
import { charactersOf, typeKeys } from './typing.ts';
import type { Verdict } from './verdict.ts';

/** How long an editor or a code box may take to react to one key. */
const REACTION_MS = 300;
/** No input mask is longer than this, so a longer text is never entered again key by key. */
const MAX_MASKED_LENGTH = 200;

/** Enters a value in the way that the field needs. The page checks what became of it when the action ends. */
export async function enterValue(visit: Visit, field: Found, value: FieldValue): Promise<Verdict> {
  const { page, input } = visit;
  const { frame, ref } = field;
  const isInIframe = frame !== page.frames.main;
  // A document can tell what covers its own field, but not what covers its iframe.
  if (isInIframe) await input.aim(field);
  const plan = await input.onceClear(field, () => frame.call('startFilling', ref, value));
  if (!isInIframe) page.emit('pointed', plan.point);
  const text = String(value);

  switch (plan.step) {
    case 'none':
      return {};
    case 'click':
      return { note: await input.click(field) };
    case 'keys':
      await typeKeys(visit, text);
      return { enteredBy: 'keys' };
    case 'boxes':
      await spread(visit, field, plan.code);
      return { enteredBy: 'keys' };
    case 'paste':
    case 'replace':
      return replaceDocument(visit, field, text, plan.step === 'paste');
    case 'type':
    case 'delete':
      return replaceText(visit, field, text);
  }
}

async function replaceText(visit: Visit, { frame, ref }: Found, text: string): Promise<Verdict> {
  const { input } = visit;
  const mayRetry = text.length > 1 && text.length <= MAX_MASKED_LENGTH && !/[\n\r\t]/.test(text);
  const enter = (): Promise<void> => {
    // A single character is sent as a key press, because a code box that handles `keydown` would
    // get inserted text twice.
    if (/^[\p{L}\p{N}]$/u.test(text)) return input.keys(characterEvents(text));
    return text ? input.insert(text) : input.press('Delete');
  };
  let [, ending] = await Promise.all([enter(), frame.call('endTypingAfterKeyUp', mayRetry)]);
  if (input.isLeaving) return {};
  ending ??= await frame.call('endTyping', mayRetry);
  if (ending === 'retry') {
    // A page may keep its state elsewhere, and put the value into the field a moment later.
    await input.rest(frame, REACTION_MS);
    ending = await frame.call('endTyping', true);
  }
  if (ending === 'left') return { note: 'The field was then left, so that its date picker takes the value.' };
  if (ending === 'done') return {};

  await frame.call('selectText', ref);
  await input.press('Backspace');
  await typeKeys(visit, text);
  await frame.call('endTyping', false);
  return { enteredBy: 'keys' };
}

/**
 * Selects all with the keyboard, because an editor keeps its own selection and renders only part of
 * a long text.
 */
async function replaceDocument(
  { input }: Visit,
  { frame }: Found,
  text: string,
  mayPaste: boolean,
): Promise<Verdict> {
  await input.press('ControlOrMeta+a');
  // Editors learn of the new selection from `selectionchange`, which comes in a later task.
  await frame.call('nextFrame');
  const wasPasted = text !== '' && mayPaste && (await frame.call('paste'));
  if (!wasPasted) await (text ? input.insertAlone(text) : input.press('Backspace'));
  await frame.call('awaitFrames');
  return wasPasted ? { enteredBy: 'paste' } : {};
}

async function spread({ input }: Visit, { frame }: Found, code: string): Promise<void> {
  for (const [index, character] of charactersOf(code).entries()) {
    if (index > 0) await input.rest(frame, REACTION_MS);
    if (input.isLeaving || !(await frame.call('prepareBox', index))) return;
    await input.keys(characterEvents(character));
  }
}
