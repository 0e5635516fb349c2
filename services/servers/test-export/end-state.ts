// Finds what tells the fixed app from the broken one once the page has come to rest.
import type { Secrets } from '../../core/secrets/secrets.ts';
import { isReliable, type TextCheck, textChecks, textsRemovedBy, textsShownBy } from './checks.ts';
import type { Effects } from './locators.ts';
import type { Screen } from './replay-browser.ts';
import { linesOn, shows } from './screen-text.ts';

const MAX_ASKED = 12;

export interface LastStep {
  /** What it did before the fix. */
  broken?: Effects;
  /** What it did afterwards. Absent if it was not taken again. */
  fixed?: Effects;
  /** A navigation followed it, which only some of what it showed has outlasted. */
  isReloaded: boolean;
}

const shapeOf = (text: string): string => text.replace(/\d[\d.,]*/g, '0');

/** `screen` is the page as the last step left it, if it is still open. */
export async function endStateChecks(
  { broken, fixed, isReloaded }: LastStep,
  screen: Screen | undefined,
  secrets: Secrets,
): Promise<TextCheck[]> {
  const [wrong, right] = [textsShownBy(broken), textsShownBy(fixed)];
  const onlyWrong = wrong.filter((text) => !right.includes(text));
  const onlyRight = right.filter((text) => isReloaded || !wrong.includes(text));
  const keep = async (texts: string[], isShown: boolean): Promise<string[]> => {
    const asked = texts.slice(0, MAX_ASKED);
    const answers = screen ? await Promise.all(asked.map((text) => shows(screen, text))) : [];
    return asked.filter((_, index) => answers[index] === isShown);
  };

  // A message may rightly be gone by then. A value or a dialog stays.
  const { changed = [], opened } = fixed?.dom ?? {};
  const lasting = onlyRight.filter(
    (text) => isReloaded || opened !== undefined || changed.some(({ to }) => to === text),
  );
  // A page that shows nothing of the last step has moved on, and tells nothing of it.
  if (!screen || (right.length > 0 && (await keep(right, true)).length === 0))
    return isReloaded ? [] : textChecks(lasting, true, fixed);

  const gone = await keep(onlyWrong, false);
  // The fix itself may have put a right number in the place of a wrong one.
  const lines = secrets.mask(await linesOn(screen)).filter(isReliable);
  const corrected = gone.flatMap((text) => {
    const alike = lines.filter((line) => shapeOf(line) === shapeOf(text));
    return alike.length === 1 ? alike : [];
  });
  const kept = textsRemovedBy(broken).filter((text) => !textsRemovedBy(fixed).includes(text));
  const shown = await keep([...lasting, ...corrected, ...kept], true);
  const removed = await keep(
    textsRemovedBy(fixed).filter((text) => !textsRemovedBy(broken).includes(text)),
    false,
  );
  const effects = fixed ?? broken;
  return [...textChecks(shown, true, effects), ...textChecks([...gone, ...removed], false, effects)];
}
