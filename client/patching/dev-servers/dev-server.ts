// The page's half of a dev server. The host's half is in `services/servers/neural-link/patching/dev-servers/`.

export interface UpdateListeners {
  /** A hot update begins. `paths` are the modules that take it, by their paths from the server's root. */
  begin(paths: string[]): void;
  /** An update that began with no paths has turned out to bring new code. */
  replaceCode(): void;
  /**
   * The update has been applied, or has failed. The dev server's next update waits for the promise. `wasEmpty` is
   * set for a build that brought neither code nor an error, as when a bundler compiles another page.
   */
  end(wasEmpty?: boolean): Promise<void> | void;
  /** The page is about to reload, because no module could take the update. */
  reload(): void;
  /** A module has passed its update on to its importers. */
  decline(path: string): void;
  /** `place` is `path:line`, unless the message itself starts with the file. */
  compileError(message: string, place?: string): void;
  /** The server has seen a file change, which need not lead to an update. `path` is the file's full path. */
  noticeChange(path: string): void;
  /** The connection to the server is lost. The page reloads once the server is back. */
  disconnect(): void;
}

export interface DevServerClient {
  /** The name of a dev server that serves bundles. It needs no host's half, because its files are patched on disk. */
  bundler?: string;
  /** Runs before the app does, for a dev server that shows itself by other means than a script. */
  install?(onFound: () => void): void;
  /** The URL of the dev server's own script or socket, if the page uses this dev server. */
  findAddress(scripts: string[]): string | undefined;
  /** Reports the dev server's updates. A later call with the same `name` replaces the listeners. */
  listen(address: string, name: string, listeners: Partial<UpdateListeners>): Promise<void>;
  /** If a console message says that a module of an update did not load, returns that module's path. */
  failedModuleIn?(message: string): string | undefined;
}
