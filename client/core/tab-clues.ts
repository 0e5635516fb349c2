import type { TabClues } from '../protocol.ts';
import { attempt } from './errors.ts';
import { realNow } from './scheduling.ts';

const MAX_FRAMES = 50;

// These are read at load, because an app may assign to the globals. Older browsers have no Navigation API.
const parentWindow = attempt(() => (window === top ? undefined : parent));
const openerWindow = attempt(() => (opener as Window | null) ?? undefined);
const navigationApi = attempt(() => (navigation instanceof Navigation ? navigation : undefined));

/**
 * Reads what lets the host recognise this tab after a reload, and find its parent and opener. The app could
 * notice a mark in `sessionStorage` or `window.name`, or a message to another window, so this only reads.
 */
export function readTabClues(): TabClues {
  const { from, navigationType } = navigationApi?.activation ?? {};
  return {
    entryKey: currentEntryKey(),
    previousEntryKey: navigationType === 'reload' ? navigationApi?.activation?.entry.key : from?.key,
    ageMs: Math.round(realNow()),
    parent: parentWindow && (clientIdOf(() => parentWindow) ?? null),
    opener: openerWindow && (clientIdOf(() => openerWindow) ?? null),
    frames: Array.from({ length: Math.min(window.length, MAX_FRAMES) }).flatMap(
      (_, index) => clientIdOf(() => window[index]) ?? [],
    ),
  };
}

/** The browser gives each history entry a random key, and keeps it through reloads. */
export function currentEntryKey(): string | undefined {
  return navigationApi?.currentEntry?.key;
}

export function onEntryChange(listener: () => void): void {
  navigationApi?.addEventListener('currententrychange', listener);
}

/** Gives undefined for a window that has no client, or whose other origin makes the browser refuse the read. */
function clientIdOf(find: () => Window | undefined): string | undefined {
  return attempt(() => (find() as { __sightline?: { id?: string } } | undefined)?.__sightline?.id);
}
