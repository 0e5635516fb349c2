import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Check, ElementCheck } from './checks.ts';
import { effectsOf } from './fix.ts';
import { REST_MS, REST_TRIES } from './helpers.ts';
import type { Effects, Target } from './locators.ts';
import { type CallStep, type Dependencies, pageKeyOf, type Plan, type Step } from './plan.ts';
import type { ReplayTab, Screen } from './replay-browser.ts';
import { linesOn, shows } from './screen-text.ts';

/** As long as Playwright's assertions wait. */
const CHECK_MS = 5000;
const POLL_MS = 100;
/** These say that a step was not let through, and nothing about the app. */
const REFUSALS = ['DENIED', 'APPROVAL_REQUIRED', 'LAPSED', 'PAUSED', 'FORBIDDEN', 'CANCELLED'];

const READERS: Record<ElementCheck['kind'], string> = {
  value: '(element) => element.value',
  checked: "(element) => element.checked ?? element.ariaChecked === 'true'",
  disabled: `(element) => element.matches(':disabled, [aria-disabled="true"]')`,
  attribute: '(element, name) => element.getAttribute(name)',
  style: '(element, name) => getComputedStyle(element).getPropertyValue(name)',
};

type Outcome = Result<'host', 'verify_test'>['withPatch'];

/** One run of a plan, through the same tools that recorded it. */
export class Replay {
  readonly #context: Dependencies;
  readonly #plan: Plan;
  readonly #call: Call;
  readonly #isPatched: boolean;
  readonly #tabs: ReplayTab[] = [];
  readonly #pageIds = new Map<string, string>();

  constructor(context: Dependencies, plan: Plan, call: Call, isPatched: boolean) {
    [this.#context, this.#plan, this.#call, this.#isPatched] = [context, plan, call, isPatched];
  }

  /** Throws if the test could not be run. */
  async run(): Promise<Outcome> {
    try {
      const failure = (await this.#firstFailure()) ?? this.#newError();
      return failure === undefined ? { passed: true } : { passed: false, failure };
    } finally {
      for (const tab of this.#tabs) await tab.close();
    }
  }

  async #firstFailure(): Promise<string | undefined> {
    const left = [...this.#plan.steps];
    for (let step = left.shift(); step; step = left.shift()) {
      this.#call.signal.throwIfAborted();
      const pageId = this.#pageIds.get(step.page) ?? (await this.#open(step.page));
      try {
        const failure = await this.#take(step, pageId, left);
        if (failure) return failure;
      } catch (cause) {
        const error = ToolError.from(cause);
        if (REFUSALS.includes(error.code) || step.do === 'goto') throw error;
        return `${step.do === 'call' ? step.entry.tool : 'A check'} failed: ${clip(error.message, 300)}`;
      }
    }
    return undefined;
  }

  async #open(key: string): Promise<string> {
    const options = { isPatched: this.#isPatched, sharing: this.#tabs.length > 0 };
    const tab = await this.#context.browser.open(this.#call, this.#plan.places, options);
    this.#tabs.push(tab);
    this.#pageIds.set(key, tab.pageId);
    return tab.pageId;
  }

  async #take(step: Step, pageId: string, left: Step[]): Promise<string | undefined> {
    if (step.do === 'goto')
      await this.#call.invoke('navigate_page', { pageId, url: this.#context.secrets.reveal(step.url) });
    if (step.do === 'settle') await this.#settle(this.#screenOf(pageId));
    if (step.do === 'check') return this.#awaitCheck(step.check, pageId);
    if (step.do !== 'call') return undefined;
    if (!step.isHurried) return this.#act(step, pageId);

    const entries = [step.entry];
    for (
      let [next] = left;
      next?.do === 'call' && next.entry.parentId === step.entry.parentId;
      [next] = left
    ) {
      entries.push(next.entry);
      left.shift();
    }
    const steps = entries.map((entry) => ({ do: entry.tool, ...this.#argumentsOf(entry) }));
    await this.#awaitTarget(steps[0]?.target, pageId);
    await this.#call.invoke('perform', { pageId, steps, settle: 'end' });
    return undefined;
  }

  async #act({ entry, result }: CallStep, pageId: string): Promise<string | undefined> {
    const args = { ...this.#argumentsOf(entry), pageId };
    if (entry.tool !== 'wait_for') await this.#awaitTarget(args.target, pageId);
    const reply = (await this.#call.invoke(entry.tool, args)) as Partial<Effects> & { result?: unknown };
    const [[recorded] = [], [opened] = []] = [effectsOf(entry).popups, reply.popups];
    if (recorded && !opened) return `${entry.tool} opened no popup.`;
    if (recorded && opened) this.#pageIds.set(pageKeyOf(entry, recorded.pageId), opened.pageId);
    if (result === undefined || isDeepStrictEqual(reply.result, result)) return undefined;
    return `evaluate gave ${clip(JSON.stringify(reply.result ?? null), 200)}, and not ${JSON.stringify(result)}.`;
  }

  /** A ref ends with its document, so the element is named as the exported test names it. */
  #argumentsOf(entry: JournalEntry): { target?: unknown } {
    const { pageId, trace, probes, detail, ...args } = entry.arguments;
    const { target, to } = effectsOf(entry);
    const named = { ...args, ...(args.target && target ? { target: lasting(target) } : {}) };
    if (entry.effect === 'read') return named;
    // The masks in the arguments of an action stand for text that their author typed.
    return this.#context.secrets.reveal(to ? { ...named, to: lasting(to as Target) } : named);
  }

  /** Playwright waits for an element before it acts. If none comes, the action says so. */
  async #awaitTarget(target: unknown, pageId: string): Promise<void> {
    if (target) await this.#until(async () => (await this.#find(target, pageId)) !== undefined);
  }

  async #find(target: unknown, pageId: string): Promise<string | undefined> {
    const found = await this.#call.invoke('find_elements', { pageId, target, limit: 1 });
    return (found as Result<'browser', 'find_elements'>).elements[0]?.ref;
  }

  async #awaitCheck(check: Check, pageId: string): Promise<string | undefined> {
    const screen = this.#screenOf(pageId);
    if (check.kind === 'url') {
      const holds = await this.#until(() => this.#context.secrets.mask(screen.url()) === check.url);
      return holds ? undefined : `The address is ${screen.url()}, and not ${check.url}.`;
    }
    if (check.kind === 'text') {
      if (await this.#until(async () => (await shows(screen, check.text)) === check.isShown))
        return undefined;
      return `The page ${check.isShown ? 'does not show' : 'still shows'} "${check.text}".`;
    }
    const { kind, name, expected } = check;
    const target = kind === 'style' ? check.target : lasting({ role: '', name: '', ...check.target });
    const read = `(element) => (${READERS[kind]})(element, ${JSON.stringify(name)})`;
    let found = 'is not there';
    const holds = await this.#until(async () => {
      const ref = await this.#find(target, pageId);
      const actual = ref && this.#context.secrets.mask(await screen.onElement(ref, read));
      found = ref === undefined ? 'is not there' : `has ${name ?? kind} ${JSON.stringify(actual)}`;
      return actual === expected;
    });
    return holds
      ? undefined
      : `${JSON.stringify(target)} ${found}, where ${JSON.stringify(expected)} is expected.`;
  }

  async #settle(screen: Screen): Promise<void> {
    for (let tries = 0; tries < REST_TRIES; tries++) {
      const before = await linesOn(screen);
      await sleep(REST_MS, undefined, { signal: this.#call.signal });
      if (isDeepStrictEqual(before, await linesOn(screen))) return;
    }
  }

  async #until(holds: () => boolean | Promise<boolean>): Promise<boolean> {
    const giveUpAt = performance.now() + CHECK_MS;
    for (let pauseMs = POLL_MS; !(await holds()); pauseMs *= 1.5) {
      if (performance.now() > giveUpAt) return false;
      await sleep(pauseMs, undefined, { signal: this.#call.signal });
    }
    return true;
  }

  #screenOf(pageId: string): Screen {
    const screen = this.#context.browser.screenOf(this.#call.agent, pageId);
    if (screen) return screen;
    throw new ToolError('CANCELLED', 'The tab of the replay was closed or taken.', 'Verify again.');
  }

  #newError(): string | undefined {
    const isKnown = (message: string): boolean =>
      this.#plan.knownErrors.some((known) => known.includes(message.slice(0, 100)));
    const error = this.#tabs.flatMap(({ uncaught }) => uncaught).find((message) => !isKnown(message));
    return error && `The page threw: ${clip(error, 300)}`;
  }
}

function lasting({ role, name, nth, css }: Target): object {
  return css ? { css } : { role, name: name.replace(/…$/, ''), nth };
}
