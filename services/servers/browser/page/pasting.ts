import type { Agent } from '../../../core/agents/agent.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { parseChord } from '../keys.ts';
import type { Found } from '../targets.ts';
import type { Visit } from '../tools/visit.ts';
import type { Page } from './page.ts';

const lastCopied = new WeakMap<Agent, string>();

/** Whitespace is ignored, because the browser and the system format copied text differently. */
const withoutSpaces = (text: string): string => text.replace(/\s/g, '');

export function noteCopied(agent: Agent, text: string): void {
  lastCopied.set(agent, withoutSpaces(text));
}

function isPaste(chord: string): boolean {
  const { held, pressed } = parseChord(chord);
  const holds = (...names: string[]): boolean => held.some(({ key }) => names.includes(key));
  return (
    (pressed.code === 'KeyV' && holds('Control', 'Meta')) || (pressed.key === 'Insert' && holds('Shift'))
  );
}

/**
 * A paste gives the page the user's clipboard, so it needs the `external` effect unless the agent
 * copied that text.
 */
export async function checkPaste(page: Page, chord: string, call: Call): Promise<void> {
  const { tab, permissions, frames, owner, url } = page;
  if (!tab.readClipboard || !isPaste(chord)) return;
  if (permissions.allows(frames.main?.origin ?? '', 'clipboard-read')) return;
  const text = withoutSpaces(await page.health.bound(tab.readClipboard()));
  if (text && text === lastCopied.get(owner)) return;
  await call.escalate('external', { kind: 'text', subject: 'Paste your clipboard into a page', text: url });
}

/** On Linux the middle button pastes what the person last selected, unless it opens a link. */
export async function checkMiddleClick(
  { page, targets }: Visit,
  found: Found | undefined,
  call: Call,
): Promise<void> {
  if (!page.tab.readSelection || !(await page.health.bound(page.tab.readSelection()))) return;
  if (found && (await targets.locate(found)).role === 'link') return;
  const subject = 'Paste the text that you last selected into a page';
  await call.escalate('external', { kind: 'text', subject, text: page.url });
}
