import { createHash } from 'node:crypto';
import { type Session, session, type WebContents } from 'electron';

/** The person's sign-ins outlast a restart. An agent's are kept in memory only. */
export function openPartition(
  agent: string | undefined,
  mayDownload: (contents: WebContents) => boolean,
): Session {
  const name =
    agent === undefined ? 'persist:person' : `agent-${createHash('sha256').update(agent).digest('hex')}`;
  const partition = session.fromPartition(name);
  // Electron grants every permission unless it is told otherwise.
  partition.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  partition.setPermissionCheckHandler(() => false);
  partition.setSpellCheckerEnabled(false);
  partition.on('will-download', (event, _, contents) => {
    if (!mayDownload(contents)) event.preventDefault();
  });
  // Unless its own interception is on, Electron fails many of the requests that the protocol has held.
  partition.webRequest.onBeforeRequest({ urls: ['<all_urls>'], types: ['mainFrame'] }, (_, proceed) =>
    proceed({}),
  );
  return partition;
}
