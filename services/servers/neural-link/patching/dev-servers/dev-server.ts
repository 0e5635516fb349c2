// The host's half of a dev server. The page's half is in `client/patching/dev-servers/`.
import type { UnusedExports } from '../../../../../client/core/hot-updates.ts';
import type { SourceFile } from '../../../../apps/sources/modules.ts';
import type { Page } from '../../../browser/page/page.ts';
import type { PageCode } from '../page-code.ts';
import type { Code, PatchedFile, Unpatched, UpdateTarget } from '../patch.ts';

/** One kind of dev server. */
export interface DevServerKind {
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
  patchTab(options: TabOptions): PatchTransport & Preloading;
  /** Throws for a file that the server cannot replace safely in a running page. */
  requirePatchable(source: SourceFile): void;
  /** The URL under which the server compiles a style sheet that a page links to. */
  linkedStyleUrl(href: string): string;
  unusedExportsOf(page: PageCode, code: Code): Promise<UnusedExports>;
  /** The folder that the server serves, if its modules tell. It starts no worker, because actions wait for it. */
  findRoot(scripts: string[]): Promise<string | undefined>;
  /** Where on disk the app's own file behind a URL may be, the likeliest place first. */
  pathsOf(url: string, root: string): string[];
  /** If a URL shows when the server last saw its module change: that time, in milliseconds since 1970. */
  changeTimeOf(url: string): number | undefined;
  /** Asks the server for a module again, and compares it with `text`, which is its file as the disk has it. */
  inspect(url: string, text: string | undefined, code: Code): Promise<ModuleStatus>;
}

export type ModuleStatus =
  | { is: 'current' | 'outdated' | 'unreachable' }
  | { is: 'broken'; message: string; path?: string; line?: number };

export interface Preloading {
  /** Serves a patched file to a tab that has not loaded it yet. False if the server no longer has its original. */
  preload(file: PatchedFile): Promise<boolean>;
}

export interface TabOptions {
  tab: Page;
  project: string;
  code: Code;
  /** The patched modules by `moduleKey`. `Sources` reads them, so errors in patched code map to the patched text. */
  overlays: Map<string, string>;
}

/** A way to make a page run new text for a file. */
export interface PatchTransport {
  /** Where the patches run, in words for the agent and the person. */
  readonly reach: 'this tab' | 'every tab on the dev server' | 'the file on disk';
  /** Reads a file before its first patch. */
  read(source: SourceFile, page: PageCode): Promise<Unpatched>;
  /** Begins a hot update from one state of a file to another. If it throws, nothing has changed. */
  update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Goes back to an earlier state of a file, without waiting for a page that may not answer. */
  withdraw(earlier: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Sends the update to the importers of the modules that have declined it. */
  passOn(declined: string[], target: UpdateTarget): Promise<void>;
  /** Whether the patched text has been served since the last update. Absent where nothing else can answer first. */
  isServed?(file: PatchedFile): Promise<boolean>;
  /** Stops serving the patches of a file that has changed on disk, and starts no update. */
  release(file: PatchedFile): Promise<void>;
  /** False once an edit or a restart of the server has ended the file's patches. Undefined if the server is down. */
  holds(file: PatchedFile): Promise<boolean | undefined>;
}
