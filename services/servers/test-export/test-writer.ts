import type { Args, Result } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import { ACTIONS } from './actions.ts';
import type { Check } from './checks.ts';
import { effectsOf } from './fix.ts';
import { helpersFor } from './helpers.ts';
import { locatorOf, scopeOf, searchOf } from './locators.ts';
import { type CallStep, pageKeyOf, type Plan, type Step } from './plan.ts';
import { SourceText } from './source-text.ts';

/** Writes a plan as one Playwright test that runs as JavaScript and as TypeScript. */
export class TestWriter {
  readonly #plan: Plan;
  readonly #source = new SourceText();
  readonly #pages = new Map<string, string>();
  /** The lines of each step, with those of its checks. */
  readonly #blocks: string[][] = [];
  readonly #skipped: string[] = [];

  constructor(plan: Plan) {
    this.#plan = plan;
  }

  write(title: string): Result<'host', 'export_test'> {
    const source = this.#source;
    const { steps, knownErrors } = this.#plan;
    for (const step of steps) this.#add(step);
    const start = `const app = follow(page.context()${knownErrors.length > 0 ? `, ${source.value(knownErrors)}` : ''});`;
    const body = [[start], ...this.#blocks, ['expect(app.errors).toEqual([]);']]
      .map((lines) => lines.map((line) => `  ${line}`).join('\n'))
      .join('\n\n');
    const test = `test(${source.string(title)}, async ({ page }) => {\n${body}\n});`;
    const imported = body.includes('.toShow(') ? 'expect as baseExpect' : 'expect';
    const parts = [`import { ${imported}, test } from '@playwright/test';`, test, ...helpersFor(body)];
    return {
      code: `${parts.join('\n\n')}\n`,
      steps: this.#blocks.length - this.#skipped.length,
      skipped: this.#skipped,
      environment: source.environment,
    };
  }

  #add(step: Step): void {
    const known = this.#pages.get(step.page);
    const page = known ?? this.#namePage(step.page);
    if (step.do === 'goto') {
      const opening = known || page === 'page' ? [] : [`const ${page} = await page.context().newPage();`];
      this.#blocks.push([...opening, `await ${page}.goto(${this.#source.string(step.url)});`]);
    } else if (step.do === 'check') this.#blocks.at(-1)?.push(`await ${this.#assertion(page, step.check)};`);
    else if (step.do === 'settle') this.#blocks.at(-1)?.push(`await app.settled(${page});`);
    else if (step.do === 'skip') this.#skip(step.entry);
    else if (step.entry.tool !== 'handle_dialog') this.#replay(page, step);
  }

  #skip({ tool, seq }: JournalEntry): void {
    this.#skipped.push(`${tool} (seq ${seq})`);
    this.#blocks.push([this.#source.comment(`Not replayed: ${tool}. Later steps may depend on it.`)]);
  }

  #replay(page: string, step: Step & CallStep): void {
    const source = this.#source;
    const { entry, result } = step;
    const effects = effectsOf(entry);
    const element = effects.target && locatorOf(page, effects.target, source);
    const write = ACTIONS[entry.tool as keyof typeof ACTIONS];
    const action = write(entry.arguments as never, { page, effects, source, element, result });
    if (!action) {
      this.#skip(entry);
      return;
    }

    // Playwright answers a dialog from a listener that is set before the action.
    const { steps } = this.#plan;
    const [answer] = steps
      .slice(effects.dialog ? steps.indexOf(step) : steps.length)
      .flatMap((later) =>
        later.page === step.page && later.do === 'call' && later.entry.tool === 'handle_dialog'
          ? later.entry
          : [],
      );
    const { accept, text } = (answer?.arguments ?? {}) as Partial<Args<'browser', 'handle_dialog'>>;
    const response = accept ? `accept(${text === undefined ? '' : source.string(text)})` : 'dismiss()';
    const popups = (effects.popups ?? [])
      .slice(0, 1)
      .map(({ pageId }) => this.#namePage(pageKeyOf(entry, pageId)));
    this.#blocks.push([
      ...(answer ? [`${page}.once('dialog', (dialog) => dialog.${response});`] : []),
      ...popups.map((popup) => `const ${popup}Opened = ${page}.waitForEvent('popup');`),
      ...action,
      ...popups.map((popup) => `const ${popup} = await ${popup}Opened;`),
    ]);
  }

  #assertion(page: string, check: Check): string {
    const source = this.#source;
    if (check.kind === 'url') return `expect(${page}).toHaveURL(${source.string(check.url)})`;
    if (check.kind === 'text')
      return `expect(${scopeOf(page, check, source)})${check.isShown ? '' : '.not'}.toShow(${source.string(check.text)})`;
    const { kind, target, name, expected } = check;
    const given = [name, expected]
      .flatMap((value) => (value === undefined ? [] : source.value(value)))
      .join(', ');
    if (kind === 'style') return `expect(${searchOf(page, target, source)}).toHaveCSS(${given})`;
    const matchers = {
      value: `toHaveValue(${given})`,
      attribute: `toHaveAttribute(${given})`,
      checked: `${expected ? '' : 'not.'}toBeChecked()`,
      disabled: 'toBeDisabled()',
    };
    return `expect(${locatorOf(page, { role: '', name: '', ...target }, source)}).${matchers[kind]}`;
  }

  #namePage(key: string): string {
    const name = this.#pages.size === 0 ? 'page' : `page${this.#pages.size + 1}`;
    this.#pages.set(key, name);
    return name;
  }
}
