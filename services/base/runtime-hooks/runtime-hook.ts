/**
 * Describes a framework that keeps its state in closures and has no hook for developer tools. The page gets a
 * facade in place of the framework's runtime module, so that the adapter can wrap some of its functions.
 */
export interface RuntimeHook {
  /** How the path of the runtime module ends on a dev server. */
  pathEnding: string;
  /** The adapter's function is at `globalThis[Symbol.for(key)]`. It takes the module, and returns the wrappers. */
  key: string;
  /** The exports that the adapter may wrap. */
  exports: string[];
}
