import { ToolError } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';
import { hostRunOf, type JournalEntry } from '../../core/journal/entry.ts';
import type { Journal } from '../../core/journal/journal.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { ACTIONS } from './actions.ts';
import { type Check, checksOfAction, checksOfRead, stableResultOf, urlChecks } from './checks.ts';
import { endStateChecks } from './end-state.ts';
import { effectsOf, isInput, isNavigation, type Phases, signatureOf, splitAtFix } from './fix.ts';
import { readRecording, type Span } from './recording.ts';
import type { Place, ReplayBrowser } from './replay-browser.ts';

/** Calls that change nothing that a test would see. */
const WITHOUT_TRACE = ['highlight_component', 'profile_page', 'begin_transaction', 'commit_transaction'];

export interface Dependencies {
  journal: Journal;
  secrets: Secrets;
  browser: ReplayBrowser;
}

export interface CallStep {
  do: 'call';
  entry: JournalEntry;
  /** What an `evaluate` must give. */
  result?: unknown;
  /** It is a step of a `perform` that did not wait between its steps. */
  isHurried: boolean;
}

/** `page` is a key from `pageKeyOf`. */
export type Step = { page: string } & (
  | CallStep
  | { do: 'goto'; url: string }
  | { do: 'check'; check: Check }
  | { do: 'settle' }
  | { do: 'skip'; entry: JournalEntry }
);

/** A test, before it is written as source or replayed. */
export interface Plan {
  author: string;
  steps: Step[];
  /** The errors that the page still had after the fix, which do not fail the test. */
  knownErrors: string[];
  /** The pages of this run of the host that the calls were made in. */
  places: Place[];
  hasFix: boolean;
}

function pageIdOf({ tool, result, place }: JournalEntry): string {
  return tool === 'open_page' ? (result as Result<'browser', 'open_page'>).pageId : (place?.pageId ?? '');
}

/** Page ids start again from 1 each time the host starts. */
export const pageKeyOf = (entry: JournalEntry, pageId = pageIdOf(entry)): string =>
  `${hostRunOf(entry)} ${pageId}`;

export const isChecking = (step: Step): boolean =>
  step.do === 'check' ||
  (step.do === 'call' && (step.result !== undefined || step.entry.tool === 'wait_for'));

export async function planTest(context: Dependencies, span: Span, call: Call): Promise<Plan> {
  const { author, calls, isLatest } = await readRecording(context, span, call);
  const phases = splitAtFix(calls);
  const { broken, checked, hasFix } = phases;
  const steps = stepsOf(phases, calls);
  if (!steps.some((step) => step.do === 'goto' || step.do === 'call')) {
    const hint =
      'A test is made from browser tools, such as open_page, fill and click. get_activity lists calls.';
    throw new ToolError('NOT_FOUND', `${author} took no browser action in that span.`, hint);
  }

  const isOfThisRun = (entry: JournalEntry): boolean => call.id.startsWith(`${hostRunOf(entry)}-`);
  const repeated = checked.findLast(hasOwnEffects);
  const last = repeated ?? broken.findLast(hasOwnEffects);
  if (hasFix && last) {
    const before = repeated ? counterpartOf(last, broken) : last;
    const isStillThere = isLatest && isOfThisRun(last);
    const screen = isStillThere ? context.browser.screenOf(call.agent, pageIdOf(last)) : undefined;
    const isReloaded = repeated !== undefined && checked.slice(checked.indexOf(repeated)).some(isNavigation);
    const outcomes = {
      broken: before && effectsOf(before),
      fixed: repeated && effectsOf(repeated),
      isReloaded,
    };
    const ending = await endStateChecks(outcomes, screen, context.secrets);
    const page = pageKeyOf(last);
    const isOpen = !checked.some((entry) => entry.tool === 'close_page' && pageKeyOf(entry) === page);
    if (isOpen)
      steps.push({ page, do: 'settle' }, ...ending.map((check) => ({ page, do: 'check' as const, check })));
  }

  const errors = hasFix ? checked.flatMap((entry) => effectsOf(entry).errors ?? []) : [];
  return {
    author,
    steps,
    knownErrors: [
      ...new Set(errors.flatMap(({ message }) => (message.startsWith('Uncaught') ? message : []))),
    ],
    places: calls
      .filter(isOfThisRun)
      .map((entry) => ({ pageId: pageIdOf(entry), url: addressOf(entry) ?? entry.place?.url ?? '' }))
      .filter(({ url }) => URL.canParse(url)),
    hasFix,
  };
}

/** If the steps of a `perform` did not wait, only its own entry has their effects. */
const isHurriedPerform = ({ tool, arguments: args }: JournalEntry): boolean =>
  tool === 'perform' && args.settle === 'end';

const hasOwnEffects = (entry: JournalEntry): boolean => isInput(entry) || isHurriedPerform(entry);

const counterpartOf = (entry: JournalEntry, broken: JournalEntry[]): JournalEntry | undefined =>
  broken.findLast((earlier) => signatureOf(earlier) === signatureOf(entry));

/** The whole address that a navigation asked for. */
function addressOf(entry: JournalEntry): string | undefined {
  const { url } = entry.arguments;
  if (!isNavigation(entry) || typeof url !== 'string') return undefined;
  if (/^[a-z]+:\/\/|^about:/i.test(url)) return url;
  return /^[/?#.]/.test(url) ? (URL.parse(url, entry.place?.url)?.href ?? url) : `http://${url}`;
}

function stepsOf({ broken, setUp, checked }: Phases, calls: JournalEntry[]): Step[] {
  const hurried = new Set(calls.filter(isHurriedPerform).map(({ id }) => id));
  const steps: Step[] = [];
  const opened = new Set<string>();

  for (const entry of [...setUp, ...checked]) {
    const page = pageKeyOf(entry);
    const isChecked = checked.includes(entry);
    const isHurried = hurried.has(entry.parentId ?? '');
    const check = (checks: Check[]): void => {
      for (const each of checks) steps.push({ page, do: 'check', check: each });
    };
    // The steps that were left out may have led to the address that is reloaded.
    const isRestart =
      entry === checked[0] && setUp.length < broken.length && entry.arguments.action === 'reload';
    const url = isRestart ? entry.place?.url : addressOf(entry);

    const previous = steps.at(-1);
    if (isNavigation(entry) && previous?.do === 'call' && !isHurried)
      steps.push({ page: previous.page, do: 'settle' });
    if (url !== undefined) {
      if (entry === checked[0] && previous?.do === 'goto' && previous.url === url) steps.pop();
      opened.add(page);
      steps.push({ page, do: 'goto', url });
      continue;
    }
    // The span may start on a page that was already open.
    if (!opened.has(page) && entry.place?.url) steps.push({ page, do: 'goto', url: entry.place.url });
    opened.add(page);

    const effects = effectsOf(entry);
    if (Object.hasOwn(ACTIONS, entry.tool) || entry.tool === 'handle_dialog') {
      const result = isChecked && entry.tool === 'evaluate' ? stableResultOf(entry) : undefined;
      steps.push({ page, do: 'call', entry, result, isHurried });
      for (const popup of effects.popups?.slice(0, 1) ?? []) opened.add(pageKeyOf(entry, popup.pageId));
    } else if (entry.effect === 'read') {
      check(checksOfRead(entry));
      continue;
    } else if (!isHurriedPerform(entry)) {
      if (entry.tool !== 'perform' && !WITHOUT_TRACE.includes(entry.tool))
        steps.push({ page, do: 'skip', entry });
      continue;
    }
    // The call that answers a dialog tells the effects of the action that opened it.
    if (effects.dialog) continue;
    const before = counterpartOf(entry, broken);
    check(isChecked ? checksOfAction(effects, before && effectsOf(before)) : urlChecks(effects));
  }
  return steps;
}
