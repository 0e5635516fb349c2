import { rootElement } from '../tree.ts';
import type { DomEffects } from '../types.ts';
import { runningAnimations } from './animations.ts';
import { linesIn } from './lines.ts';
import { fitReport, lazily } from './report.ts';
import { rank } from './text-report.ts';
import { presentView } from './views.ts';

const MAX_LINES = 100;
const MENUS = 'nav, [role=navigation], [role=menubar]';

/** The messages, headings and first lines of a document that an action has led to. */
export function firstLook(): DomEffects | undefined {
  const root = rootElement();
  if (!root) return undefined;
  const lines = linesIn(root, presentView(runningAnimations([document])), MAX_LINES);
  const ranked = rank(lines);
  // A site's menu is the same on every page, so it comes after the page's own content.
  const inMenu = new Set(ranked.filter(({ element }) => element.closest(MENUS)));
  const ordered = [...ranked.filter((line) => !inMenu.has(line)), ...inMenu];
  const { added, more } = fitReport({ added: lazily(ordered, ({ text }) => text) }, true);
  return added && { added, more: more && 'take_snapshot shows the rest of the page.' };
}
