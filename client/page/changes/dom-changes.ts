import { isIgnored, lineageOf, parentOf, textOf } from '../tree.ts';
import type { Detail, Observed } from '../types.ts';
import { isExit, type Running, runningAnimations } from './animations.ts';
import { MutationLog } from './mutation-log.ts';
import { PassingText } from './passing.ts';
import { type Entries, fitReport, hasEntries, lazily } from './report.ts';
import { changedFields, describeRestyling, describeStates } from './states.ts';
import { SubtleChanges } from './subtle-changes.ts';
import type { Survey } from './survey.ts';
import { diffText, type Views } from './text-diff.ts';
import { describeText, describeWordless } from './text-report.ts';
import { pastView, presentView, surveyAfterFades } from './views.ts';

/** A change of more nodes than this is no passing message. */
const MAX_GLIMPSED_NODES = 30;

/** Records what an action changes in the page, and tells it as a person at the screen would. */
export class DomChanges {
  readonly #near: Element | undefined;
  readonly #title = document.title;
  readonly #survey: Survey;
  readonly #log: MutationLog;
  readonly #subtle: SubtleChanges;
  readonly #passing = new PassingText();
  #glimpsedAt = 0;

  constructor(near: Element | undefined) {
    this.#near = near;
    this.#survey = surveyAfterFades(near);
    this.#log = new MutationLog(this.#survey.roots);
    this.#subtle = new SubtleChanges(near, this.#survey.roots);
  }

  /** Whether the action was aimed here, and has so far changed no node and no field. */
  get seemsStill(): boolean {
    return this.#subtle.hadInput && this.#log.size === 0 && changedFields(this.#survey).length === 0;
  }

  get contentChanges(): number {
    return this.#log.contentChanges;
  }

  get scrollCount(): number {
    return this.#subtle.scrollCount;
  }

  exitAnimations(): Animation[] {
    const running = this.#log.size > 0 ? runningAnimations(this.#survey.roots) : [];
    return running
      .filter((one) => isExit(one, this.#log, this.#survey, this.#near))
      .map(({ animation }) => animation);
  }

  /** Notes the new text that is on the screen now, since a timer may be about to take it away. */
  glimpse(): void {
    const { size, batches } = this.#log;
    if (batches === this.#glimpsedAt || size > MAX_GLIMPSED_NODES) return;
    this.#glimpsedAt = batches;
    const diff = diffText(this.#log, new Map(), this.#views(runningAnimations(this.#survey.roots)));
    this.#passing.glimpse(diff);
  }

  stop(): void {
    this.#log.stop();
    this.#subtle.stop();
  }

  report(detail: Detail, hasNewRoute: boolean): Pick<Observed, 'dom' | 'aside'> {
    const isBrief = detail === 'brief';
    const animations = runningAnimations(this.#survey.roots);
    const views = this.#views(animations);
    const diff = diffText(this.#log, this.#survey.seen, views);
    const entries: Entries = describeText(diff, views, isBrief);
    const hasText = hasEntries(entries);
    const context = { log: this.#log, survey: this.#survey, diff, near: this.#near, isBrief };

    // A new screen replaces the old one as a matter of course, and its title is given with its address.
    const isNewScreen = isBrief && hasNewRoute && Boolean(entries.added?.length);
    const title = document.title === this.#title || isNewScreen ? [] : [JSON.stringify(document.title)];
    entries.states = [...lazily(title, (text) => `title: ${text}`), ...describeStates(context, isNewScreen)];
    if (isNewScreen) entries.removed = [];
    if (!hasText) {
      const { added, removed, states = [] } = describeWordless(diff, isBrief && entries.states.length > 0);
      Object.assign(entries, { added, removed, states: [...entries.states, ...states] });
    }
    entries.added = [
      ...(entries.added ?? []),
      ...lazily(this.#passing.report(this.#log, diff, isBrief && hasText), String),
    ];

    let aside: string[] = [];
    const hasResult = hasEntries(entries);
    if (!hasResult) {
      const subtle = this.#subtle.report(animations);
      entries.states = [...lazily(subtle.states, String), ...describeRestyling(context)];
      aside = [...subtle.aside, ...this.#restless()];
    }
    const focus = entries.closed?.length ? undefined : this.#subtle.focus(hasResult);
    return hasEntries(entries) || focus ? { dom: { ...fitReport(entries, isBrief), focus } } : { aside };
  }

  #views(animations: Running[]): Views {
    return { past: pastView(this.#log, this.#survey), present: presentView(animations) };
  }

  /** A loop or a socket that was running before the action may still be what shows its result. */
  #restless(): string[] {
    const { restless, strays, lastRestlessText: node } = this.#log;
    const isOwn = (changed: Node): boolean =>
      lineageOf(changed instanceof Element ? changed : parentOf(changed)).some(isIgnored);
    const text = node && !isOwn(node) ? textOf(node, 60) : '';
    if (!text && [...restless, ...strays].every(isOwn)) return [];
    return [`what the page updates by itself${text && ` (${JSON.stringify(text)})`}`];
  }
}
