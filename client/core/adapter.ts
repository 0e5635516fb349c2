// What a framework has to provide. The services know frameworks through these types alone.
import type { Detail } from '../page/types.ts';
import type { Position } from '../protocol.ts';
import type { WriteSource } from '../tracing/types.ts';
import type { HotUpdateSupport } from './hot-updates.ts';

export type Path = readonly string[];
export type Callable = (...args: unknown[]) => unknown;

export interface Edit {
  path: Path;
  /** `ABSENT` removes the key. */
  value: unknown;
}

/** A component or a store: something whose values are read and written by path. */
export interface Editable {
  /** Gives names to what the framework keeps unnamed, such as hooks. Awaited before `read` and `write`. */
  learnNames?(): Promise<void>;
  /** Learns what only a write needs to know. Awaited before `check` and `write`. */
  prepareWrite?(): Promise<void>;
  /** `unmasked` gives passwords as they are, for values that stay in the page. */
  read(unmasked?: boolean): unknown;
  /** Throws if the value cannot be written there. It changes nothing, so that a refused batch is not half done. */
  check?(path: Path, value?: unknown): void;
  /** Returns a warning if the write will not last. */
  write(edits: Edit[]): string | undefined;
  /** Whether the app is still at work on the last write, as on a route with a loader. */
  isLoading?(): boolean;
}

/** Other names for a value, such as a hook's index, are keys that are not enumerable. */
export interface Sections {
  props: object;
  state: object;
  refs?: object;
  computed?: object;
  context?: object;
  methods?: object;
}

export interface Listener {
  event: string;
  handler: unknown;
  element?: Element;
}

export interface Definition {
  code?: unknown;
  /** A place inside its function, where the page does not have the function itself. */
  position?: Position;
  /** The source file, where the framework records it. */
  file?: string;
}

/** A place in a loaded script, or one that is already in the original source. */
export type Usage = Position | { file: string; line: number };

export interface Component extends Editable {
  /** Stays the same for as long as the component is mounted. */
  readonly id: string;
  readonly name: string;
  readonly framework: string;
  readonly key?: string;
  /** Set for a component that ran on the server, of which the page has only the props and the output. */
  readonly isOnServer?: boolean;
  isMounted(): boolean;
  /** Library plumbing, which trees leave out. */
  isWrapper(): boolean;
  /** True only where its code is known to be a library's. */
  isLibrary?(): boolean;
  /** A library's component that one of the app's only dresses and passes its props to. */
  isDressed?(): boolean;
  parent(): Component | undefined;
  children(): Component[];
  /** The outermost elements that it renders. */
  elements(): Element[];
  read(): Sections;
  /** The name for a cause's key, once names are learnt. Undefined for a library's own bookkeeping. */
  nameOf?(cause: Pick<Cause, 'section' | 'key'>): string | undefined;
  /** Why some of its values cannot be read here. */
  limits?(): string | undefined;
  listeners(): Listener[];
  /** True if its listeners are only handed on to other components, so that a summary must not count them again. */
  relaysListeners?(): boolean;
  definition(): Definition;
  usage?(): Usage | undefined;
}

/** A component that has been found. A search may find 50,000 and show ten, so it is made when wanted. */
export interface Match {
  (): Component;
  /** What the component's `isLibrary` would return. It is known without making the component. */
  isLibrary?: boolean;
}

export interface Cause {
  section: 'props' | 'state' | 'context';
  key: unknown;
  before: unknown;
  after: unknown;
}

export interface StateChanges {
  /** The changes to state that the app's own code declares. */
  own: Cause[];
  /** Set if a library's state changed, to an object that stands for the component. */
  library?: object;
}

/** An adapter may work out `component` and `causes` only when they are read, which can be much later. */
export interface Render {
  readonly component: Component;
  /** A `change` is new state that did not make its own component render. */
  readonly phase: 'mount' | 'update' | 'unmount' | 'change';
  readonly causes: Cause[];
  /** What to say of an update with no cause among the component's own values. */
  readonly otherwise?: string;
  /** Called as the render is reported. Without it, all state among the causes counts as the app's own. */
  stateChanges?(): StateChanges | undefined;
}

export interface Store extends Editable {
  readonly kind: string;
  /** The same object each time that the store is found. */
  readonly identity: object;
  /** Set if the report of an action only counts this store, because watching it would cost too much. */
  readonly isUnwatched?: boolean;
  /** What `call_method` calls into. */
  readonly api: object;
  name(): string | undefined | Promise<string | undefined>;
  /** The state as it is now, to be read later. Without it, `read` must give immutable values. */
  capture?(): () => unknown;
  /** Calls the listener right after each write, while the writer is on the stack. The result stops it. */
  subscribe?(listener: () => void): () => void;
  /** Whether the component that provided it has been unmounted. */
  isGone?(): boolean;
  /** Shown beside the state, such as the status of queries. */
  details?(): object;
  /** The latest actions, oldest first. */
  actions?(): unknown[];
  /** How many older actions the log no longer holds. */
  droppedActions?(): number;
  dispatch?(action: Record<string, unknown>): unknown;
  /** Takes the data of the store that a hot update has replaced with this one. Without it, that data is lost. */
  takeOver?(data: Record<string, unknown>): void;
}

export interface Router {
  kind: string;
  routes(): string[];
  /** The path, query and hash as the router sees them. */
  current(): string | undefined;
  navigate(to: string): unknown;
}

export interface Observation {
  /** Reports each `change` so far. */
  flush?(): void;
  stop(): void;
}

export interface Framework {
  framework: string;
  frameworkVersion?: string;
  environment: string;
}

export interface Adapter {
  /** Runs before the app does. `changed` is for when the framework turns up. */
  install(changed: () => void): void;
  /** Undefined if the page does not use this framework. */
  detect(): Framework | undefined;
  /** Whether the page shows a server's HTML that the framework has yet to bring to life. */
  awaitsHydration?(): boolean;
  roots(): Component[];
  /** The components at and under `root` whose name passes, in document order. */
  find(passes: (name: string) => boolean, root: Component): Match[];
  ownerOf(element: Element): Component | undefined;
  /** Where the markup that made an element stands. */
  usageOf?(element: Element): Usage | undefined;
  /** Reports each render until it is stopped. A brief observation may leave out causes that are costly to find. */
  observe?(report: (render: Render) => void, detail: Detail): Observation;
  /** Follows the writes to components' state for a trace. It is loaded on first use. */
  writeSource?(): Promise<WriteSource>;
  stores?(): Store[];
  /** The same stores, for each action to compare. It may answer from what it found earlier. */
  knownStores?(): Store[];
  router?(): Router | undefined;
  /** The component that an error was thrown in, or that a warning is about. */
  blame?(logged: unknown[]): string | undefined;
  /** Without it, a patch keeps only the state that the framework's own hot updates keep. */
  hotUpdates?: HotUpdateSupport;
}
