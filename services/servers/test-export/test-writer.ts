import type { Args, Result } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import { ACTIONS } from './actions.ts';
import { assertionsOf } from './assertions.ts';
import { helpersFor } from './helpers.ts';
import { type Effects, locatorOf } from './locators.ts';
import { SourceText } from './source-text.ts';

/** Calls that change nothing that a test would see. */
const WITHOUT_TRACE = [
  'handle_dialog',
  'highlight_component',
  'profile_page',
  'begin_transaction',
  'commit_transaction',
];

/** Writes successful calls, oldest first, as one Playwright test that is valid JavaScript and TypeScript. */
export class TestWriter {
  readonly #source = new SourceText();
  readonly #pages = new Map<string, string>();
  readonly #steps: string[][] = [];
  readonly #skipped: string[] = [];
  #pageCount = 0;

  get isEmpty(): boolean {
    return this.#steps.length === this.#skipped.length;
  }

  knows(pageId: string): boolean {
    return this.#pages.has(pageId);
  }

  forgetPages(): void {
    this.#pages.clear();
  }

  open(pageId: string, url: string): void {
    const page = this.#namePage(pageId);
    const opening = page === 'page' ? [] : [`const ${page} = await page.context().newPage();`];
    this.#steps.push([...opening, `await ${page}.goto(${this.#source.string(url)});`]);
  }

  add(entry: JournalEntry, later: JournalEntry[]): void {
    const page = this.#pages.get(entry.place?.pageId ?? '');
    if (entry.tool === 'perform') {
      // Its steps are entries of their own. If they did not wait, only this entry has their effects.
      const isUnchecked = page && entry.arguments.settle === 'end';
      if (isUnchecked) this.#steps.at(-1)?.push(...assertionsOf(page, entry.result as Effects, this.#source));
      return;
    }
    const lines = page && Object.hasOwn(ACTIONS, entry.tool) ? this.#replay(page, entry, later) : undefined;
    if (lines) {
      this.#steps.push(lines);
    } else if (entry.effect !== 'read' && !WITHOUT_TRACE.includes(entry.tool)) {
      this.#skipped.push(`${entry.tool} (seq ${entry.seq})`);
      this.#steps.push([this.#source.comment(`Not replayed: ${entry.tool}. Later steps may depend on it.`)]);
    }
  }

  finish(title: string): Result<'host', 'export_test'> {
    const body = this.#steps.map((lines) => lines.map((line) => `  ${line}`).join('\n')).join('\n\n');
    const test = `test(${this.#source.string(title)}, async ({ page }) => {\n${body}\n});`;
    const { environment } = this.#source;
    const parts = ["import { expect, test } from '@playwright/test';", test, ...helpersFor(body)];
    const steps = this.#steps.length - this.#skipped.length;
    return { code: `${parts.join('\n\n')}\n`, steps, skipped: this.#skipped, environment };
  }

  #replay(page: string, entry: JournalEntry, later: JournalEntry[]): string[] | undefined {
    const source = this.#source;
    const effects = entry.result as Effects;
    const element = effects.target && locatorOf(page, effects.target, source);
    const action = ACTIONS[entry.tool as keyof typeof ACTIONS](entry.arguments as never, {
      page,
      effects,
      source,
      element,
    });
    if (!action) return undefined;

    // Playwright answers a dialog from a listener that is set before the action.
    const answer =
      effects.dialog &&
      later.find(({ tool, place }) => tool === 'handle_dialog' && place?.pageId === entry.place?.pageId);
    const { accept, text } = (answer?.arguments ?? {}) as Partial<Args<'browser', 'handle_dialog'>>;
    const response = accept ? `accept(${text === undefined ? '' : source.string(text)})` : 'dismiss()';
    const popups = (effects.popups ?? []).slice(0, 1).map(({ pageId }) => this.#namePage(pageId));
    return [
      ...(answer ? [`${page}.once('dialog', (dialog) => dialog.${response});`] : []),
      ...popups.map((popup) => `const ${popup}Opened = ${page}.waitForEvent('popup');`),
      ...action,
      ...popups.map((popup) => `const ${popup} = await ${popup}Opened;`),
      ...assertionsOf(page, (answer?.result as Effects | undefined) ?? effects, source),
    ];
  }

  #namePage(pageId: string): string {
    const name = ++this.#pageCount === 1 ? 'page' : `page${this.#pageCount}`;
    this.#pages.set(pageId, name);
    return name;
  }
}
