import { nextFrame } from '../../core/scheduling.ts';
import type { DomEffects } from '../types.ts';
import { runningAnimations } from './animations.ts';
import { MutationLog } from './mutation-log.ts';
import { fitReport, hasEntries } from './report.ts';
import { describeStates } from './states.ts';
import type { Survey } from './survey.ts';
import { diffText } from './text-diff.ts';
import { describeText } from './text-report.ts';
import { pastView, presentView, surveyAfterFades } from './views.ts';

/** Each report surveys the page again, so a page that changes with every frame gets only this many for a step. */
const MAX_REPORTS_PER_STEP = 30;

/** Reports each frame in which the screen differs from the last report. */
export class ScreenLog {
  readonly #onChange: (change: DomEffects) => void;
  #near?: Element;
  #since?: { survey: Survey; log: MutationLog; url: string };
  #batchesSeen = 0;
  #reportsLeft = 0;

  constructor(onChange: (change: DomEffects) => void) {
    this.#onChange = onChange;
  }

  /** Reports what is left of the last step, and watches most closely around the next step's element. */
  beginStep(near: Element | undefined): void {
    const isRunning = this.#since !== undefined;
    this.#report();
    this.#near = near;
    this.#reportsLeft = MAX_REPORTS_PER_STEP;
    this.#restart();
    if (!isRunning) void this.#followFrames();
  }

  /** Reports now what the next frame would, so that it is dated before whatever the host does next. */
  flush(): void {
    if (this.#report()) this.#restart();
  }

  stop(): void {
    this.#report();
    this.#since?.log.stop();
    this.#since = undefined;
  }

  async #followFrames(): Promise<void> {
    for (;;) {
      await nextFrame();
      if (!this.#since) return;
      const { batches } = this.#since.log;
      if (batches === this.#batchesSeen || this.#reportsLeft === 0) continue;
      this.#batchesSeen = batches;
      if (!this.#report()) continue;
      this.#reportsLeft--;
      this.#restart();
    }
  }

  #restart(): void {
    this.#since?.log.stop();
    const surveyed = surveyAfterFades(this.#near);
    this.#since = { survey: surveyed, log: new MutationLog(surveyed.roots), url: location.href };
    this.#batchesSeen = 0;
  }

  /** Returns whether there was anything to report. */
  #report(): boolean {
    if (!this.#since) return false;
    const { survey: surveyed, log, url } = this.#since;
    const views = { past: pastView(log, surveyed), present: presentView(runningAnimations(surveyed.roots)) };
    const diff = diffText(log, surveyed.seen, views);
    const entries = describeText(diff, views, true);
    // A new screen replaces the old one as a matter of course.
    const isNewScreen = location.href !== url && Boolean(entries.added?.length);
    if (isNewScreen) entries.removed = [];
    // The step itself says what it entered into its own field.
    const values = new Map([...surveyed.values].filter(([field]) => field !== this.#near));
    const context = { log, survey: { ...surveyed, values }, diff, near: this.#near, isBrief: true };
    entries.states = describeStates(context, isNewScreen);
    if (!hasEntries(entries)) return false;
    this.#onChange(fitReport(entries, true));
    return true;
  }
}
