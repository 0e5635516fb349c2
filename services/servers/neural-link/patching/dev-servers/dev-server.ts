// The host's half of a dev server. The page's half is in `client/patching/dev-servers/`.
import type { UnusedExports } from '../../../../../client/core/hot-updates.ts';
import type { Page } from '../../../browser/page/page.ts';
import type { PageCode } from '../page-code.ts';
import type { Code, PatchedFile, Unpatched, UpdateTarget } from '../patch.ts';

/** One kind of dev server. */
export interface DevServerKind {
  name: string;
  /** Recognises the dev server by the scripts that a page has loaded. */
  detect(pageUrl: string, scripts: string[]): DevServer | undefined;
}

/** The running dev server of a page. */
export interface DevServer {
  /** The URL of the server's root, which ends in a slash. */
  readonly base: string;
  /** Patches through Sightline's plugin in the server. Undefined if no plugin answers to this host. */
  connectPlugin(hostToken: string): Promise<PatchTransport | undefined>;
  /** Patches one tab of the host's browser with no help from the server. */
  patchTab(options: TabOptions): PatchTransport;
  unusedExportsOf(page: PageCode, code: Code): Promise<UnusedExports>;
}

export interface TabOptions {
  tab: Page;
  project: string;
  code: Code;
  /** The patched modules by `moduleKey`. `Sources` reads them, so errors in patched code map to the patched text. */
  overlays: Map<string, string>;
}

/** A way to make a page run other text for a file than the disk has. */
export interface PatchTransport {
  /** Where the patches run, in words for the agent and the person. */
  readonly reach: 'this tab' | 'every tab on the dev server';
  /** Reads a file before its first patch. Throws if the file cannot be patched safely. */
  read(source: { file: string; text: string; scripts: string[] }, page: PageCode): Promise<Unpatched>;
  /** Begins a hot update from one state of a file to another. If it throws, nothing has changed. */
  update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Goes back to an earlier state of a file, without waiting for a page that may not answer. */
  withdraw(earlier: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Sends the update to the importers of the modules that have declined it. */
  passOn(declined: string[], target: UpdateTarget): Promise<void>;
  /** False once an edit or a restart of the server has ended the file's patches. Undefined if the server is down. */
  holds(file: PatchedFile): Promise<boolean | undefined>;
}
