import { createHash } from 'node:crypto';
import { type Session, session } from 'electron';
import { handleDownloads } from './downloads.ts';
import type { EmbeddedTab } from './embedded-tab.ts';
import { handlePermissions } from './permissions.ts';

/** The person's sign-ins outlast a restart. An agent's are kept in memory only. */
export function openPartition(agent: string | undefined, listTabs: () => EmbeddedTab[]): Session {
  const name =
    agent === undefined ? 'persist:person' : `agent-${createHash('sha256').update(agent).digest('hex')}`;
  const partition = session.fromPartition(name);
  handlePermissions(partition, listTabs);
  handleDownloads(partition, listTabs);
  partition.setSpellCheckerEnabled(false);
  // Without a `webRequest` listener, Electron fails many of the requests that CDP has paused.
  partition.webRequest.onBeforeRequest({ urls: ['<all_urls>'], types: ['mainFrame'] }, (_, proceed) =>
    proceed({}),
  );
  return partition;
}
