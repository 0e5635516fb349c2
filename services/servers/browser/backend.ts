import type { Box } from '../../../client/page/types.ts';
import type { Args } from '../../core/catalog/operations.ts';
import type { Cdp } from './cdp.ts';
import type { Answer } from './page/interception.ts';

export const DEFAULT_VIEWPORT = { width: 1280, height: 720 };
export const JPEG_QUALITY = 80;

/** Neither back end says why a download failed. */
export const INTERRUPTED = 'The server refused it, or the connection broke.';

export type Permission = NonNullable<Args<'browser', 'emulate'>['permissions']>[number];

/** A download that the browser has begun. */
export interface Transfer {
  suggestedName: string;
  /**
   * Call this at once. It resolves when the whole file is at `path`. An unknown total is reported
   * as 0.
   */
  saveAs(path: string, onProgress: (receivedBytes: number, totalBytes: number) => void): Promise<void>;
  cancel(): void;
}

/** The callbacks through which a back end reaches a tab's Page. */
export interface TabDelegate {
  allows(origin: string, permission: Permission): boolean;
  isPersons(): boolean;
  hadFrame(frameId: string): boolean;
  onDownload(transfer: Transfer): void;
}

/** A tab of either back end. It has ended when its session closes. */
export interface Tab {
  cdp: Cdp;
  /** This is also the id of the tab's main frame. */
  targetId: string;
  /** Set by the tab's Page. The back end must call it before the popup loads anything. */
  onPopup?: (popup: Tab) => void;
  /** Set by the tab's page. */
  delegate?: TabDelegate;
  /** Set by the tab's page, and asked about each certificate that the browser does not trust. */
  acceptsCertificate?: (url: string, error: string) => boolean;
  /** Grants permissions in advance, for a back end that does not ask the delegate. */
  setPermissions?(origin: string, granted: Permission[]): Promise<unknown>;
  /** Only a tab that shares the person's clipboard has this. */
  readClipboard?(): Promise<string>;
  /** The text that was last selected in any program, which the middle button pastes on Linux. */
  readSelection?(): Promise<string>;
  /** A view in the window has a size of its own. A headless tab's is emulated. */
  isEmbedded: boolean;
  /**
   * Captures part of the viewport as Base64. A visible tab needs this, because a CDP screenshot
   * would briefly resize it.
   */
  capture?(area: Box, width: number, format: 'jpeg' | 'png'): Promise<string>;
  /**
   * Returns a URL that serves a mocked response, for a back end where CDP cannot deliver it
   * directly.
   */
  relay?: (answer: Answer) => Promise<string>;
  close(): void;
}

/** Where tabs come from: views in the desktop app, or a headless Chromium. */
export interface Backend {
  readonly kind: 'embedded' | 'headless';
  readonly isRunning: boolean;
  /** Returns the reason that no tab can open, if one is known, without starting the browser. */
  problem(): string | undefined;
  /** Tabs of one partition share cookies and storage. The user's partition is `undefined`. */
  openTab(partition: string | undefined): Promise<Tab>;
  close(): Promise<void>;
}
