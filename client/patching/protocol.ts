// What the page tells the host about its code and about a hot update.

export interface PageScripts {
  /** Every script that the page has loaded, the newest run of each. */
  scripts: string[];
  /** The scripts that its HTML names. */
  entries: string[];
  /** Whether the app has opted in through its own configuration. */
  hotPatching: boolean;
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
