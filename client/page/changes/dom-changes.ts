import { isIgnored, lineageOf, parentOf, shorten, textOf } from '../tree.ts';
import type { Detail, Observed } from '../types.ts';
import { fadesOut, moves, type Running, runningAnimations } from './animations.ts';
import { MutationLog } from './mutation-log.ts';
import { type Entries, fitReport } from './report.ts';
import {
  attributeChanges,
  changedFields,
  fieldChanges,
  groupStates,
  isNoticeable,
  stateText,
} from './states.ts';
import { SubtleChanges } from './subtle-changes.ts';
import { type Survey, survey } from './survey.ts';
import { diffText, type TextDiff } from './text-diff.ts';
import { describeText, describeWordless, MESSAGES } from './text-report.ts';
import { pastView, presentView } from './views.ts';

const MAX_PASSING = 3;

const hasEntries = (entries: Entries): boolean =>
  Object.values<unknown[]>(entries).some(({ length }) => length > 0);

/** Records what an action changes in the page, and tells it as a person at the screen would. */
export class DomChanges {
  readonly #near: Element | undefined;
  readonly #title = document.title;
  readonly #survey: Survey;
  readonly #log: MutationLog;
  readonly #subtle: SubtleChanges;

  constructor(near: Element | undefined) {
    this.#near = near;
    this.#survey = survey(near);
    this.#log = new MutationLog(this.#survey.roots);
    this.#subtle = new SubtleChanges(near, this.#survey.roots);
  }

  /** Whether the action was aimed here, and has so far changed no node and no field. */
  get seemsStill(): boolean {
    return this.#subtle.hadInput && this.#log.isEmpty && changedFields(this.#survey).length === 0;
  }

  get scrollCount(): number {
    return this.#subtle.scrollCount;
  }

  /**
   * The animations by which something that the action changed leaves or moves. Apps act when those end: a
   * dialog gives the page back, or the next route is drawn. What is only fading in can be used at once.
   */
  exitAnimations(): Animation[] {
    const { oldAttributes, restless } = this.#log;
    const isExit = (running: Running): boolean => {
      const { animation, target, isEndless } = running;
      if (isEndless || restless.has(target) || this.#survey.seen.get(target) === false) return false;
      const isByScript = !(animation instanceof CSSAnimation || animation instanceof CSSTransition);
      const wasChanged =
        isByScript || oldAttributes.has(target) || oldAttributes.has(parentOf(target) ?? target);
      if (!wasChanged || !(isByScript || this.#survey.seen.has(target))) return false;
      return (
        fadesOut(running) ||
        (moves(running) && !(animation instanceof CSSTransition && !target.textContent.trim()))
      );
    };
    return this.#log.isEmpty
      ? []
      : runningAnimations(this.#survey.roots)
          .filter(isExit)
          .map(({ animation }) => animation);
  }

  stop(): void {
    this.#log.stop();
    this.#subtle.stop();
  }

  report(detail: Detail): Pick<Observed, 'dom' | 'aside'> {
    const isBrief = detail === 'brief';
    const animations = runningAnimations(this.#survey.roots);
    const views = { past: pastView(this.#log, this.#survey), present: presentView(animations) };
    const diff = diffText(this.#log, this.#survey, views);
    const entries = describeText(diff, views, isBrief);
    if (!hasEntries(entries)) Object.assign(entries, describeWordless(diff));
    entries.states = [...this.#states(diff, isBrief), ...(entries.states ?? [])];
    entries.added = [...(entries.added ?? []), ...this.#passing(diff, isBrief)];
    const focus = entries.closed?.length ? undefined : this.#subtle.focus();
    if (hasEntries(entries)) return { dom: { ...fitReport(entries, isBrief), focus } };

    const { states, aside } = this.#subtle.report(animations);
    const restyled = groupStates(attributeChanges(this.#log, diff.isStable), this.#near);
    entries.states = [...states.map((text) => () => text), ...restyled];
    if (hasEntries(entries) || focus) return { dom: { ...fitReport(entries, isBrief), focus } };
    return { aside: [...aside, ...this.#restless()] };
  }

  #states({ isStable }: TextDiff, isBrief: boolean): (() => string)[] {
    const near = this.#near;
    const attributes = attributeChanges(
      this.#log,
      isStable,
      isBrief ? isNoticeable.bind(null, near) : undefined,
    );
    const changes = [...fieldChanges(this.#survey), ...attributes];
    const title = document.title === this.#title ? [] : [() => `title: ${JSON.stringify(document.title)}`];
    return [
      ...title,
      ...(isBrief ? groupStates(changes, near) : changes.map((change) => () => stateText(change))),
    ];
  }

  /** Where there is a lasting result, a brief report leaves out the spinners, and keeps only the messages. */
  #passing({ entered, edits }: TextDiff, isBrief: boolean): (() => string)[] {
    const hasResult = isBrief && (edits.length > 0 || entered.some(({ lines }) => lines.length > 0));
    return this.#log
      .passing()
      .filter(({ element }) => !hasResult || element.matches(MESSAGES) || element.querySelector(MESSAGES))
      .slice(0, MAX_PASSING)
      .map(
        ({ text }) =>
          () =>
            `${shorten(text, 180)} (gone again)`,
      );
  }

  /** A loop or a socket that was running before the action may still be what shows its result. */
  #restless(): string[] {
    const { restless, lastRestlessText: node } = this.#log;
    const isOwn = (changed: Node): boolean =>
      lineageOf(changed instanceof Element ? changed : parentOf(changed)).some(isIgnored);
    const text = node && !isOwn(node) ? textOf(node, 60) : '';
    if (!text && [...restless].every(isOwn)) return [];
    return [`what the page updates by itself${text && ` (${JSON.stringify(text)})`}`];
  }
}
