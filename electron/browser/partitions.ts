import { createHash } from 'node:crypto';
import { type Session, session, type WebContents } from 'electron';

export interface PartitionRules {
  mayLoad(contents: WebContents | undefined, url: string): Promise<boolean>;
  mayDownload(contents: WebContents): boolean;
}

/** The person's sign-ins outlast a restart. An agent's are kept in memory only. */
export function openPartition(agent: string | undefined, rules: PartitionRules): Session {
  const name =
    agent === undefined ? 'persist:person' : `agent-${createHash('sha256').update(agent).digest('hex')}`;
  const partition = session.fromPartition(name);
  // Electron grants every permission unless it is told otherwise.
  partition.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  partition.setPermissionCheckHandler(() => false);
  partition.setSpellCheckerEnabled(false);
  partition.on('will-download', (event, _, contents) => {
    if (!rules.mayDownload(contents)) event.preventDefault();
  });
  // A popup's first request starts before the debugger can hold it.
  partition.webRequest.onBeforeRequest(
    { urls: ['<all_urls>'], types: ['mainFrame'] },
    ({ webContents, url }, decide) => {
      void rules.mayLoad(webContents, url).then((isAllowed) => decide({ cancel: !isAllowed }));
    },
  );
  return partition;
}
