import { type Client, options } from './client.ts';
import { attempt } from './errors.ts';
import { realTimeout } from './scheduling.ts';
import { currentEntryKey, onEntryChange, readTabClues } from './tab-clues.ts';

const DEFAULT_URL = 'ws://127.0.0.1:8081';
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 10_000;

interface Globals {
  /** The binding that the host's own browser adds before it injects the client. */
  __sightlineSend?: (frame: string) => void;
  /** Where that browser delivers frames. It also marks the page as having a client. */
  __sightline?: { id: string; receive(frame: string): void };
}

const globals = globalThis as Globals;

/** A document has one client. The host's browser leaves out frames that are sandboxed from their origin. */
export function shouldStart(): boolean {
  return !globals.__sightline && (!isHostedFrame() || /^https?:/.test(origin));
}

function isHostedFrame(): boolean {
  return globals.__sightlineSend !== undefined && window !== top;
}

/** `prepare` is awaited before the first request, so that a page with no host need not load what answers one. */
export function connect(client: Client, prepare: () => Promise<void> | void): void {
  // An empty frame is no session. A document of the same origin may take over its window, with the client in it.
  if (isHostedFrame() && location.href === 'about:blank') {
    const retry = (): void => {
      if (!globals.__sightline) connect(client, prepare);
    };
    addEventListener('DOMContentLoaded', retry, { once: true });
    return;
  }
  Object.defineProperty(globals, '__sightline', {
    value: { id: client.id, receive: (frame: string) => void client.receive(frame) },
  });
  const binding = globals.__sightlineSend;
  if (binding) {
    void prepare();
    client.opened((frame) => binding(frame));
    return;
  }
  onEntryChange(() => reportEntry(client));
  let prepared: Promise<void> | undefined;
  const start = (): void => dial(client, () => (prepared ??= Promise.resolve(prepare())));
  // Later, so that options may be set after the import, and the page has its title.
  if (document.readyState === 'loading') addEventListener('DOMContentLoaded', start);
  else realTimeout(start);
}

/** Keeps trying for as long as the page lives. */
function dial(client: Client, prepared: () => Promise<void>, waitMs = FIRST_WAIT_MS): void {
  const socket = attempt(() => {
    const url = new URL(options().url ?? DEFAULT_URL);
    url.searchParams.set('appWorkerId', client.id);
    url.searchParams.set('appName', client.appName);
    url.searchParams.set('tab', attempt(() => JSON.stringify(readTabClues())) ?? '');
    return new WebSocket(url);
  });
  if (!socket) return;
  let nextWaitMs = waitMs;
  socket.onopen = () => {
    nextWaitMs = FIRST_WAIT_MS;
    client.opened((frame) => socket.readyState === WebSocket.OPEN && socket.send(frame));
    reportEntry(client);
    void prepared();
  };
  socket.onmessage = ({ data }) => void prepared().then(() => client.receive(String(data)));
  socket.onclose = () => {
    client.closed();
    realTimeout(() => dial(client, prepared, Math.min(nextWaitMs * 2, LONGEST_WAIT_MS)), nextWaitMs);
  };
}

/** The host recognises the tab after a reload by the history entry that it was last on. */
function reportEntry(client: Client): void {
  const entryKey = currentEntryKey();
  if (entryKey !== undefined) client.notify('entry_changed', { entryKey });
}
