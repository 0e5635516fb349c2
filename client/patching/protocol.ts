// What the page tells the host about its code and about a hot update.
import type { Load } from '../sources/scripts.ts';

export interface PageScripts {
  /** Every script that the page has loaded, the newest run of each. */
  scripts: string[];
  /** The scripts that its HTML names. */
  entries: string[];
  /** The style sheets that its HTML links to. */
  styleSheets: string[];
  /** Whether the app has opted in through its own configuration. */
  hotPatching: boolean;
  /** The name of its dev server, if that serves bundles. */
  bundler?: string;
}

export interface PageFailure {
  message: string;
  stack?: string;
}

export interface UpdateReport {
  /** The paths of the modules that have run again. */
  reran: string[];
  /** Modules that took the update and then passed it on to their importers, by their paths from the server's root. */
  declined: string[];
  /** Set if a module could not be compiled or run. */
  failure?: string;
  errors: PageFailure[];
  /** The components and stores that have lost their state. */
  reset: string[];
  /** Whether the app shows nothing any more. */
  blank: boolean;
}

export interface UpdateProgress extends UpdateReport {
  /** `waiting` means that no update has begun since the last report. */
  phase: 'waiting' | 'running' | 'ended';
}

export interface CodeFailure extends PageFailure {
  /** Set if it was logged while the document loaded or an update was applied, and not in later use of the app. */
  isEarly: boolean;
  /** Set if it kept an update from being applied: the path of the module that was to take it. */
  module?: string;
}

/** Which code a page runs, and how that has gone. All times are in milliseconds since 1970. */
export interface CodeState {
  url: string;
  documentAt: number;
  /** Whether the document or a hot update is still loading, or about to. */
  isBusy: boolean;
  isBlank: boolean;
  isDisconnected: boolean;
  /** Changes whenever `loads` does. */
  version: number;
  /** The newest load of each script and style sheet, except libraries'. Absent if the host has this version. */
  loads?: Load[];
  /** When the code last changed: the start of the last update of a script, or else of the document. */
  codeAt: number;
  /** The errors since then, and the earlier ones of modules that have not loaded since. */
  errors: CodeFailure[];
  /** The paths of modules whose update failed with an error that has been mended since. */
  missed: string[];
  /** The URLs of modules that ran again, but whose old code the app still uses. */
  outdated: string[];
  /** When the dev server last said that a file had changed, by the file's full path. */
  noticed: Record<string, number>;
  /** The dev server's report on why the last update did not compile. */
  compileError?: string;
  /** Set if the dev server serves bundles. `builtAt` is when the page last took in a build. */
  bundler?: { builtAt: number };
}
