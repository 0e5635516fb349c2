// Tells the calls that reproduced a bug from those that checked its fix.
import type { Result } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import { textsRemovedBy, textsShownBy } from './checks.ts';
import type { Effects } from './locators.ts';

const ABOUT_CODE = ['patch_code', 'revert_patch', 'save_patch', 'check_app'];
const NAVIGATIONS = ['open_page', 'navigate_page'];
const NOT_INPUT = [
  ...NAVIGATIONS,
  'evaluate',
  'emulate',
  'close_page',
  'manage_clock',
  'manage_storage',
  'perform',
];

export interface Phases {
  /** Every call before the last fix. */
  broken: JournalEntry[];
  /** Those of them that the later calls build on. What they showed is not to be trusted. */
  setUp: JournalEntry[];
  checked: JournalEntry[];
  hasFix: boolean;
}

export const effectsOf = ({ result }: JournalEntry): Effects => result as Effects;

export const isNavigation = ({ tool }: JournalEntry): boolean => NAVIGATIONS.includes(tool);

export const isInput = ({ server, effect, tool }: JournalEntry): boolean =>
  server === 'browser' && effect !== 'read' && !NOT_INPUT.includes(tool);

/** The same for two calls that do the same to the same element, however they named it. */
export function signatureOf(entry: JournalEntry): string {
  const { target, steps, trace, probes, detail, pageId, ...rest } = entry.arguments;
  return JSON.stringify([entry.tool, effectsOf(entry).target ?? target, rest]);
}

export function splitAtFix(calls: JournalEntry[]): Phases {
  const fix = calls.findLastIndex((entry, index) => changesCode(entry, calls.slice(0, index)));
  const isStep = ({ tool }: JournalEntry): boolean => !ABOUT_CODE.includes(tool);
  const broken = calls.slice(0, Math.max(fix, 0)).filter((entry) => isStep(entry) && entry.effect !== 'read');
  const checked = calls.slice(fix + 1).filter(isStep);
  return { broken, setUp: withoutReproduction(broken, checked), checked, hasFix: fix !== -1 };
}

function changesCode({ tool, arguments: args, result }: JournalEntry, earlier: JournalEntry[]): boolean {
  if (tool !== 'check_app') return tool === 'patch_code' || tool === 'revert_patch';
  // Saving a patch changes the file, and not what the app does.
  const last = earlier.findLast((entry) => entry.tool !== tool && ABOUT_CODE.includes(entry.tool));
  if (last?.tool === 'save_patch' && earlier.at(-1) === last) return false;
  const { updated = [] } = result as Partial<Result<'neural-link', 'check_app'>>;
  return updated.length > 0 || (Array.isArray(args.files) && args.files.length > 0);
}

function withoutReproduction(broken: JournalEntry[], checked: JournalEntry[]): JournalEntry[] {
  const inputs = checked.filter(isInput);
  const [first] = inputs;
  if (!first) return broken;
  const repeatOf = (entry: JournalEntry) => inputs.find((later) => signatureOf(later) === signatureOf(entry));

  const startsAfresh = checked.slice(0, checked.indexOf(first)).some(isNavigation);
  // In the same document, a step that did something has left its mark on what the check saw.
  if (!startsAfresh) return broken.filter((entry) => !repeatOf(entry) || hadEffect(effectsOf(entry)));

  const start = broken.findIndex((entry) => signatureOf(entry) === signatureOf(first));
  const isCarriedOver = broken.some((entry) => continuesFrom(effectsOf(entry), repeatOf(entry)));
  if (start === -1 || isCarriedOver) return broken;
  return withoutOverlap(
    broken.slice(0, start),
    checked.filter(({ effect }) => effect !== 'read'),
  );
}

/** Leaves out the last calls of the set-up if the check begins by making them again. */
function withoutOverlap(setUp: JournalEntry[], checked: JournalEntry[]): JournalEntry[] {
  const [earlier, later] = [setUp.map(signatureOf), checked.map(signatureOf)];
  const start = earlier.findIndex((_, from) =>
    earlier.slice(from).every((call, index) => call === later[index]),
  );
  return start === -1 ? setUp : setUp.slice(0, start);
}

function hadEffect(effects: Effects): boolean {
  const { errors, navigated, dom } = effects;
  const isSeen = textsShownBy(effects).length + textsRemovedBy(effects).length > 0;
  return !errors && (isSeen || (navigated ?? dom?.states ?? dom?.opened ?? dom?.closed) !== undefined);
}

/** Whether a repeated step began with what the first had left, as it does when the app stores its state. */
function continuesFrom({ dom }: Effects, repeat: JournalEntry | undefined): boolean {
  const later = (repeat && effectsOf(repeat).dom?.changed) ?? [];
  const earlier = dom?.changed ?? [];
  return later.some(
    ({ from }) => earlier.some(({ to }) => to === from) && !earlier.some((change) => change.from === from),
  );
}
