import { setTimeout as sleep } from 'node:timers/promises';
import type { ChooserView, Offer } from '../../../../client/page/choosers.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { DocumentGone } from '../page/frames.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';
import type { Verdict } from './verdict.ts';

/** How long a widget may take to open, to filter, or to load its options. */
const REACTION_MS = 3000;
/** How long to poll an empty list, because its options may load in a way that is not tracked. */
const EMPTY_LIST_MS = 800;
const POLL_MS = 50;
const SCROLLING_MS = 15_000;
const LISTED = 30;

const fold = (text: string): string => text.replace(/\s+/g, ' ').trim().toLowerCase();

/** Whether one of the pieces of text that a widget shows is this label, alone or in a list with commas. */
const shows = (pieces: string[] | undefined, label: string): boolean =>
  [pieces?.join(' ') ?? '', ...(pieces ?? [])].some((piece) =>
    `, ${fold(piece)}, `.includes(`, ${fold(label)}, `),
  );

const areMarked = (offers: Offer[], labels: string[]): boolean =>
  labels.every((label) => offers.some((offer) => offer.isSelected && offer.label === label));

/** Chooses in an ARIA combobox, listbox or menu as a person does: by opening it and clicking options. */
export class Choosing {
  readonly #visit: Visit;
  readonly #control: Found;
  readonly #seen = new Set<string>();
  #name = '';
  #hasSeenAll = true;
  /** The filter field's text before this action typed into it. */
  #filterBefore?: string;

  constructor(visit: Visit, control: Found) {
    this.#visit = visit;
    this.#control = control;
  }

  /** Makes these the chosen options. If one of them is not on offer, nothing is chosen. */
  async choose(values: string[]): Promise<Verdict> {
    const before = await this.#start();
    const { isMultiple: isMultipleAtFirst } = await this.#open();
    const chips = await this.#control.frame.call('chips');
    // Some lists leave out the options that are already chosen.
    const hasChip = (value: string): boolean => chips.some(({ label }) => fold(label) === fold(value));
    const missing = values.filter((value) => !hasChip(value));
    if (values.length > 1) for (const value of missing) await this.#require(value);
    const isMultiple = isMultipleAtFirst || (await this.#view()).isMultiple;
    if (values.length !== 1 && !isMultiple && chips.length === 0) {
      await this.#refuse(`${this.#name} takes one option.`, 'Give one value.');
    }

    const labels = values.filter(hasChip);
    const chosen: string[] = [];
    for (const value of missing) {
      const option = await this.#require(value);
      labels.push(option.label);
      // Clicking an option that is already selected may deselect it.
      const isChosen = shows(before.shows, option.label) && !before.filter?.text;
      if (option.isSelected && (isChosen || isMultiple || (await this.#view()).isMultiple)) continue;
      await this.#click(option.ref);
      chosen.push(option.label);
    }
    const dropped = isMultiple || chips.length > 0 ? await this.#dropAllBut(labels) : [];
    const last = await this.#view();
    // If the list is still open, its selected options confirm the choice.
    const isMarked = areMarked(last.offers, labels);
    if (isMultiple || chosen.length === 0) await this.#clearFilter();
    await this.#close();
    const done = { chosen, dropped: dropped.length > 0 ? dropped : undefined };
    if (chosen.length + dropped.length === 0) return { ...done, note: 'That was already chosen.' };
    if (chosen.length === 0 || (isMultiple && isMarked)) return done;
    return { ...done, ...(await this.#judge(labels, before)) };
  }

  /**
   * Types into the widget, and then chooses the option with exactly that label, if there is one.
   */
  async chooseTyped(text: string, type: () => Promise<unknown>): Promise<Verdict> {
    const before = await this.#start();
    await type();
    const { match, offers } = await this.#settled(text);
    if (!match || match.isDisabled) {
      const offered =
        offers.length > 0 ? `On offer: ${listOf(offers.map(({ label }) => label))}.` : 'None is on offer.';
      return { note: `The text is typed, but it is not an option, so none was chosen. ${offered}` };
    }
    await this.#control.frame.call('forgetFilling');
    if (!(match.isSelected && (await this.#view()).isMultiple)) await this.#click(match.ref);
    await this.#close();
    return { chosen: [match.label], ...(await this.#judge([match.label], before)) };
  }

  async #start(): Promise<ChooserView> {
    const { frame, ref } = this.#control;
    this.#name = await this.#visit.input.onceClear(this.#control, () => frame.call('startChoosing', ref));
    return this.#view();
  }

  async #judge(labels: string[], before: ChooserView): Promise<Verdict> {
    const after = await this.#view();
    // A command palette closes for good once it has run a command.
    if (!after.shows || labels.every((label) => shows(after.shows, label))) return {};
    const shown = after.shows.length > 0 ? JSON.stringify(clip(after.shows.join(' '), 200)) : 'nothing';
    const clicked = `${listOf(labels)} ${labels.length > 1 ? 'were' : 'was'} clicked`;
    if (after.isMenu || (after.isOpen && (after.filter ?? after.shows.length === 0))) {
      return { note: `${clicked}. The widget does not show what is chosen.` };
    }
    if (after.shows.join() !== before.shows?.join())
      return { note: `${clicked}, and the widget now shows ${shown}.` };
    if (!after.isOpen && (await this.#isMarkedInList(labels))) return {};
    return {
      problem: `${clicked}, but ${this.#name} still shows ${shown}.`,
      hint: 'The page may refuse this option, or may treat it as a command and not as a value.',
    };
  }

  /**
   * Reopens the list to check the selection, because a button such as "Sort by" keeps its own text.
   */
  async #isMarkedInList(labels: string[]): Promise<boolean> {
    const { offers, filter } = await this.#open();
    await this.#close();
    // Where there is a field to type in, `aria-selected` often marks the highlighted option.
    return !filter && areMarked(offers, labels);
  }

  /** Returns the option once it is rendered and enabled, or throws. */
  async #require(value: string): Promise<Offer> {
    const option = await this.#find(value);
    if (option && !option.isDisabled) return option;
    const problem = option
      ? `has the option "${clip(value, 200)}" disabled`
      : `has no option "${clip(value, 200)}"`;
    const more = this.#hasSeenAll ? '' : ' The list goes on, and was not searched to its end.';
    const hint =
      this.#seen.size > 0 ? `Its options: ${listOf([...this.#seen])}.${more}` : 'It showed no options.';
    return this.#refuse(`${this.#name} ${problem}.`, hint);
  }

  async #find(value: string): Promise<Offer | undefined> {
    let view = await this.#open(value);
    // Emptying a field that holds the chosen value would clear that value, so its whole list is searched first.
    const holdsValue = Boolean(this.#filterBefore ?? view.filter?.text);
    if (holdsValue) view.match ??= await this.#scrollTo(value);
    if (!view.match && view.filter) {
      // A search may match only part of a label, such as the name in "Ada Lovelace (admin)".
      for (const text of new Set([value, value.split(/[\s,(]/)[0] ?? ''])) {
        view = await this.#filterBy(text, value);
        view.match ??= await this.#scrollTo(value);
        if (view.match) return view.match;
      }
      if (holdsValue && (view.isPopup || !view.isOpen)) return undefined;
      await this.#filterBy('', value);
      view = await this.#open(value);
    }
    return view.match ?? this.#scrollTo(value);
  }

  async #scrollTo(value: string): Promise<Offer | undefined> {
    const { frame } = this.#control;
    const giveUpAt = performance.now() + SCROLLING_MS;
    for (let to: 'start' | 'next' = 'start'; performance.now() < giveUpAt; to = 'next') {
      if (!(await frame.call('scrollOptions', to))) {
        if (to === 'start') continue;
        return undefined;
      }
      await frame.call('nextFrame');
      let { match } = await this.#view(value);
      // At its end, a list may load more.
      if (!match && (await frame.call('isAtLastOption'))) ({ match } = await this.#settled(value));
      if (match) return (await this.#settled(value)).match;
    }
    this.#hasSeenAll = false;
    return undefined;
  }

  async #open(wanted?: string): Promise<ChooserView> {
    const { input } = this.#visit;
    let view = await this.#view(wanted);
    if (view.isOpen) return view;
    await input.click(this.#control);
    view = await this.#settled(wanted);
    if (view.isOpen) return view;
    await input.press('ArrowDown');
    view = await this.#settled(wanted);
    // A search field may open its list only after text is typed.
    if (view.isOpen || view.filter) return view;
    const hint = 'If its list has no ARIA roles, click the option by its text.';
    throw new ToolError('CONFLICT', `${this.#name} was clicked, and no list of options opened.`, hint);
  }

  async #filterBy(text: string, wanted?: string): Promise<ChooserView> {
    const { input } = this.#visit;
    const { filter } = await this.#view();
    if (filter && filter.text !== text) {
      this.#filterBefore ??= filter.text;
      await this.#control.frame.call('selectText', filter.ref);
      await (text ? input.insert(text) : input.press('Delete'));
    }
    return this.#settled(wanted);
  }

  async #clearFilter(): Promise<void> {
    if (this.#filterBefore !== undefined) await this.#filterBy(this.#filterBefore);
  }

  async #dropAllBut(labels: string[]): Promise<string[]> {
    const isWanted = (label: string): boolean => labels.some((wanted) => fold(wanted) === fold(label));
    const tried = new Set<string>();
    const isExtra = ({ label }: { label: string }): boolean => !isWanted(label) && !tried.has(label);
    await this.#clearFilter();
    for (;;) {
      const chips = await this.#control.frame.call('chips');
      const view = chips.length > 0 ? await this.#view() : await this.#open();
      const extra = view.offers.filter(({ isSelected }) => isSelected).find(isExtra) ?? chips.find(isExtra);
      if (!extra) return [...tried];
      tried.add(extra.label);
      await this.#click(extra.ref);
    }
  }

  async #click(ref: string): Promise<void> {
    const { input } = this.#visit;
    const { frame } = this.#control;
    await input.click({ frame, ref, isUnique: false });
    await this.#rest();
  }

  async #close(): Promise<void> {
    const { input } = this.#visit;
    const { frame } = this.#control;
    const ways = [
      () => frame.call('leaveChooser', true),
      () => input.press('Escape'),
      () => frame.call('leaveChooser', false),
    ];
    for (const close of ways) {
      const { isOpen, isPopup } = await this.#view();
      if (!isOpen || !isPopup) return;
      await close();
      await this.#rest();
    }
  }

  async #refuse(problem: string, hint: string): Promise<never> {
    await this.#clearFilter();
    await this.#close();
    throw new ToolError('INVALID_ARGUMENT', problem, hint);
  }

  async #rest(): Promise<void> {
    if (this.#visit.input.isLeaving) throw new DocumentGone();
    await this.#visit.input.rest(this.#control.frame, REACTION_MS);
  }

  async #settled(wanted?: string): Promise<ChooserView> {
    await this.#rest();
    const giveUpAt = performance.now() + EMPTY_LIST_MS;
    let view = await this.#view(wanted);
    while (view.isLoading && performance.now() < giveUpAt) {
      await sleep(POLL_MS);
      view = await this.#view(wanted);
    }
    return view;
  }

  async #view(wanted?: string): Promise<ChooserView> {
    const view = await this.#control.frame.call('viewChooser', wanted);
    if (!view) throw new DocumentGone();
    for (const { label, isDisabled } of view.offers) if (!isDisabled) this.#seen.add(label);
    return view;
  }
}

function listOf(labels: string[]): string {
  const more = labels.length > LISTED ? `, and ${labels.length - LISTED} more` : '';
  return `${labels
    .slice(0, LISTED)
    .map((label) => JSON.stringify(clip(label, 60)))
    .join(', ')}${more}`;
}
