// What a framework provides so that state survives a hot update. `client/patching/` does the rest.

/** For each module, by its path from the server's root: the exports that no other module imports. */
export type UnusedExports = { path: string; names: string[] }[];

/** The state of one mounted component. */
export interface LocalState {
  name: string;
  /** Stays the same object for as long as the state lives. */
  identity: object;
  /** Copies the state of the component that this one replaces. Absent where the two cannot be matched up. */
  takeOver?(previous: object): void;
}

export interface HotUpdateSupport {
  /** The nodes that the framework renders into. When all are empty, the app is blank. */
  mountPoints(): Node[];
  localStates(): LocalState[];
  /**
   * Moves the state of a module's export into the same export of the module's next run.
   * Returns false if the export has state that cannot be moved.
   */
  carryExport(previous: object, current: object): boolean;
  /**
   * Called before each hot update. Returns a test for the exports of the modules that then run again, which is true
   * while the app goes on using an export's old code. Neither function may change anything.
   */
  watchForOldCode?(): ((exported: unknown) => boolean) | undefined;
  /** Readies the framework's own hot updates for a patch, and returns a function that ends this. */
  prepare?(unusedExports: UnusedExports): () => void;
}

/** A bundler runs a module again under its old URL. `current` stands for the update that is being applied now. */
export const bundlerUpdate: { current?: object; hasCome?: true } = {};
