import { EventEmitter } from 'node:events';
import { z } from 'zod';
import { tryParseJson } from '../../../base/json/json.ts';
import { clip } from '../../../base/text/text.ts';
import type { Transfer } from '../backend.ts';
import type { Cdp } from '../cdp.ts';
import { Download } from '../downloads.ts';
import { isForAnotherProgram } from './loading.ts';
import type { Page } from './page.ts';
import { noteCopied } from './pasting.ts';

const BINDING = '__sightlineNotice';
const MAX_NOTICE_LENGTH = 400;
const MAX_SCREEN_LENGTH = 1000;
const MAX_COPIED_LENGTH = 100_000;
const MAX_UNREPORTED = 200;
const MAX_FRAME_IDS = 1000;
const BLOCKED_BY_PROMPT =
  'The browser may now hold this tab with a prompt that no tool can answer. If clicks do nothing, use open_page.';

/** A page can call the binding too, so what comes through it is checked. */
const text = z.string().transform((given) => clip(given, MAX_NOTICE_LENGTH));
const noticeSchema = z
  .object({
    text,
    doubt: text,
    handoff: text,
    download: text,
    screen: z.string().transform((given) => clip(given, MAX_SCREEN_LENGTH)),
    copied: z.string().max(MAX_COPIED_LENGTH),
  })
  .partial();

export type Notice = z.infer<typeof noticeSchema> & {
  /** Whether a file chooser is open, or has been answered. */
  chooser?: 'one file' | 'files' | 'answered';
};

/**
 * Tracks the browser's prompts, dialogs and downloads for a page. A popup's are also reported to
 * its opener.
 */
export class BrowserUi extends EventEmitter<{ notice: [Notice]; download: [Download] }> {
  /** The downloads whose completion no reply has reported yet. */
  readonly unreported = new Set<Download>();
  readonly #page: Page;
  /** Ids of removed frames are kept, because a download can begin after its iframe was removed. */
  readonly #frameIds = new Set<string>();
  /** Set for a popup that has shown no document and has begun a download. */
  isOnlyForDownload = false;

  constructor(page: Page) {
    super();
    this.setMaxListeners(0);
    this.#page = page;
    page.tab.delegate = {
      allows: (origin, permission) => page.permissions.allows(origin, permission),
      isPersons: () => page.isPersons,
      hadFrame: (frameId) => frameId === page.tab.targetId || this.#frameIds.has(frameId),
      onDownload: (transfer) => this.#keep(transfer),
    };
  }

  follow(cdp: Cdp): Promise<unknown> {
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      const notice = name === BINDING ? noticeSchema.safeParse(tryParseJson(payload)).data : undefined;
      if (notice?.copied) noteCopied(this.#page.owner, notice.copied);
      else if (notice) this.#tell(notice);
    });
    cdp.on('Page.fileChooserOpened', ({ mode, backendNodeId }) => {
      // A chooser without an input comes from the File System Access API, and the injected client
      // reports it.
      if (backendNodeId) this.#tell({ chooser: mode === 'selectMultiple' ? 'files' : 'one file' });
    });
    const onAddress = ({ url }: { url: string }): void => {
      if (isForAnotherProgram(url)) this.#tell({ handoff: clip(url, 200) });
    };
    cdp.on('Page.frameRequestedNavigation', onAddress).on('Page.windowOpen', onAddress);
    // The injected client blocks these addresses, but cannot when a redirect or a new iframe leads
    // to one.
    cdp.on('Network.requestWillBeSent', ({ type, request: { url } }) => {
      if (type !== 'Document' || !isForAnotherProgram(url)) return;
      const isPrompting = !this.#page.tab.isEmbedded && this.#page.url !== 'about:blank';
      this.#tell({ handoff: clip(url, 200), text: isPrompting ? BLOCKED_BY_PROMPT : undefined });
    });
    cdp.on('Page.frameAttached', ({ frameId }) => addWithin(this.#frameIds, frameId, MAX_FRAME_IDS));
    return cdp.send('Runtime.addBinding', { name: BINDING });
  }

  /** Keeps the chooser that `upload_file` opened for itself out of its reply. */
  noteChooserAnswered(): void {
    this.#tell({ chooser: 'answered' });
  }

  #tell(notice: Notice): void {
    this.emit('notice', notice);
    this.#page.ownOpener?.ui.emit('notice', notice);
  }

  #keep(transfer: Transfer): void {
    const page = this.#page;
    const download = new Download(page.context.home, transfer);
    // A popup that was opened only for a file closes, as it does in Chrome.
    const opener = page.url === 'about:blank' ? page.ownOpener : undefined;
    this.isOnlyForDownload = opener !== undefined;
    if (opener) void download.ended.then(() => page.url === 'about:blank' && page.tab.close());
    addWithin((opener?.ui ?? this).unreported, download, MAX_UNREPORTED);
    (opener?.ui ?? this).emit('download', download);
  }
}

function addWithin<Item>(set: Set<Item>, item: Item, limit: number): void {
  const [oldest = item] = set;
  if (set.add(item).size > limit) set.delete(oldest);
}
