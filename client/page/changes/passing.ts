import { linesOf, shorten } from '../tree.ts';
import { isClipped, type Line } from './lines.ts';
import type { MutationLog } from './mutation-log.ts';
import { shownLines, type TextDiff, without } from './text-diff.ts';

const MAX_PASSING = 3;
const PROGRESS = /(…|\.\.\.)$|^loading/i;
/** Rows are drawn twice on the way to a result, and options are shown only in order to choose one. */
const BY_THE_WAY = 'tr, [role=row], [role=option], [role=listbox], [role=menu]';

/** Text that was on the screen for a moment, such as a short toast or "Copied!" on a button. */
export class PassingText {
  readonly #glimpsed: Line[] = [];

  /** Notes the new text that is on the screen now, since a timer may be about to take it away. */
  glimpse(diff: TextDiff): void {
    const lines = shownLines(diff);
    if (lines.length > MAX_PASSING || this.#glimpsed.length > 10 * MAX_PASSING) return;
    this.#glimpsed.push(...lines.filter(({ element }) => !isClipped(element)));
  }

  /** Beside a lasting result, "Saving…" and other steps on the way to it are not worth telling. */
  report(log: MutationLog, diff: TextDiff, hasResult: boolean): string[] {
    const inserted = log.passing().flatMap(({ element, parent }) => {
      const text = parent instanceof Element && isClipped(parent) ? '' : linesOf(element, 2).join(' ');
      return text ? { element, text } : [];
    });
    // Where text has changed for good, its values on the way there are of no interest.
    const edited = new Set(diff.edits.map(({ element }) => element));
    const glimpsed = this.#glimpsed.filter(
      (line) => !edited.has(line.element) && !inserted.some(({ text }) => text.includes(line.text)),
    );
    const isStep = ({ element, text }: Line): boolean =>
      PROGRESS.test(text) || Boolean(element.closest(BY_THE_WAY) ?? element.querySelector(BY_THE_WAY));
    const passing = [...inserted, ...glimpsed].filter((line) => !(hasResult && isStep(line)));
    const texts = [...new Set(passing.map(({ text }) => text))].map((text) => ({ text }));
    return (texts.length > 0 ? without(texts, shownLines(diff)) : [])
      .slice(0, MAX_PASSING)
      .map(({ text }) => `${shorten(text, 180)} (gone again)`);
  }
}
