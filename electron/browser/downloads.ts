import type { DownloadItem, Session } from 'electron';
import { INTERRUPTED, type Transfer } from '../../services/servers/browser/backend.ts';
import type { EmbeddedTab } from './embedded-tab.ts';

/**
 * Hands an agent's download to its Page. For the user's own downloads, Electron shows its save
 * dialog.
 */
export function handleDownloads(partition: Session, listTabs: () => EmbeddedTab[]): void {
  partition.on('will-download', (event, item, contents) => {
    const delegate = listTabs().find((tab) => tab.contents === contents)?.delegate;
    if (!delegate) event.preventDefault();
    else if (!delegate.isPersons()) delegate.onDownload(transferOf(item));
  });
}

function transferOf(item: DownloadItem): Transfer {
  let isDone = false;
  // Chromium does not allow cancelling a download from inside one of its events.
  const cancel = (): void => void setImmediate(() => isDone || item.cancel());
  return {
    suggestedName: item.getFilename(),
    cancel,
    saveAs: (path, onProgress) =>
      new Promise((resolve, reject) => {
        item.setSavePath(path);
        item.on('updated', (_, state) => {
          onProgress(item.getReceivedBytes(), item.getTotalBytes());
          // An interrupted download would wait for ever to be resumed.
          if (state === 'interrupted') cancel();
        });
        item.once('done', (_, state) => {
          isDone = true;
          if (state === 'completed') resolve();
          else reject(new Error(INTERRUPTED));
        });
      }),
  };
}
