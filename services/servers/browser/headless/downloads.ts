import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Protocol } from 'devtools-protocol';
import { INTERRUPTED, type Transfer } from '../backend.ts';
import type { Cdp } from '../cdp.ts';

/** Follows a download that Chromium writes into `folder` under its id. */
export function transferOf(
  browser: Cdp,
  folder: string,
  browserContextId: string | undefined,
  { guid, suggestedFilename }: Protocol.Browser.DownloadWillBeginEvent,
): Transfer {
  const file = join(folder, guid);
  return {
    suggestedName: suggestedFilename,
    cancel: () => browser.post('Browser.cancelDownload', { guid, browserContextId }),
    async saveAs(path, onProgress) {
      const isComplete = await new Promise<boolean>((resolve) => {
        const end = (hasCompleted = false): void => {
          browser.off('Browser.downloadProgress', follow).off('closed', end);
          resolve(hasCompleted);
        };
        const follow = (event: Protocol.Browser.DownloadProgressEvent): void => {
          if (event.guid !== guid) return;
          onProgress(event.receivedBytes, event.totalBytes);
          if (event.state !== 'inProgress') end(event.state === 'completed');
        };
        browser.on('Browser.downloadProgress', follow).on('closed', end);
      });
      if (!isComplete) {
        await rm(`${file}.crdownload`, { force: true });
        throw new Error(INTERRUPTED);
      }
      await mkdir(dirname(path), { recursive: true });
      await rename(file, path);
    },
  };
}
