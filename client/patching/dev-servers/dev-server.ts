// The page's half of a dev server. The host's half is in `services/servers/neural-link/patching/dev-servers/`.

export interface UpdateListeners {
  /** A hot update begins. `paths` are the modules that take it, by their paths from the server's root. */
  begin(paths: string[]): void;
  /** The update has been applied, or has failed. The dev server's next update waits for the promise. */
  end(): Promise<void> | void;
  /** The page is about to reload, because no module could take the update. */
  reload(): void;
  /** A module has passed its update on to its importers. */
  decline(path: string): void;
  compileError(message: string): void;
  /** The server has seen a file change, which need not lead to an update. `path` is the file's full path. */
  noticeChange(path: string): void;
  /** The connection to the server is lost. The page reloads once the server is back. */
  disconnect(): void;
}

export interface DevServerClient {
  /** The URL of the dev server's own script, if that is among the page's. */
  findScript(scripts: string[]): string | undefined;
  /** Reports the dev server's updates. A later call with the same `name` replaces the listeners. */
  listen(script: string, name: string, listeners: Partial<UpdateListeners>): Promise<void>;
  /** If a console message says that a module of an update did not load, returns that module's path. */
  failedModuleIn(message: string): string | undefined;
}
