import { createHash } from 'node:crypto';
import { type Session, session } from 'electron';
import { isLoopbackHost } from '../../services/base/net/loopback.ts';
import { handleDownloads } from './downloads.ts';
import type { EmbeddedTab } from './embedded-tab.ts';
import { handlePermissions } from './permissions.ts';

const CERTIFICATE = { accept: 0, askChromium: -3 };

/** The person's sign-ins outlast a restart. An agent's are kept in memory only. */
export function openPartition(agent: string | undefined, listTabs: () => EmbeddedTab[]): Session {
  const name =
    agent === undefined ? 'persist:person' : `agent-${createHash('sha256').update(agent).digest('hex')}`;
  const partition = session.fromPartition(name);
  handlePermissions(partition, listTabs);
  handleDownloads(partition, listTabs);
  // This also reaches service workers, whose certificate errors no tab is asked about.
  partition.setCertificateVerifyProc(({ hostname }, decide) =>
    decide(isLoopbackHost(hostname) || hostname === '::1' ? CERTIFICATE.accept : CERTIFICATE.askChromium),
  );
  partition.setSpellCheckerEnabled(false);
  // Without a `webRequest` listener, Electron fails many of the requests that CDP has paused.
  partition.webRequest.onBeforeRequest({ urls: ['<all_urls>'], types: ['mainFrame'] }, (_, proceed) =>
    proceed({}),
  );
  return partition;
}
