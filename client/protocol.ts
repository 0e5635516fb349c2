// The bridge's wire protocol is JSON-RPC 2.0, with one object in each frame. It is the protocol of Neo.mjs's
// Neural Link, with added fields. The requests that Sightline's client answers are in methods.ts.

export interface Request {
  jsonrpc: '2.0';
  id: number | string;
  method: string;
  params: Record<string, unknown>;
}

export type PageErrorCode =
  'INVALID_ARGUMENT' | 'NOT_FOUND' | 'AMBIGUOUS' | 'UNSUPPORTED' | 'CONFLICT' | 'TOO_LARGE' | 'APP_ERROR';

export interface Response {
  jsonrpc: '2.0';
  id: number | string;
  result?: unknown;
  /** Sightline's client puts the tool's error code and hint in `data`; Neo.mjs's, only a stack. */
  error?: { code: number; message: string; data?: { stack?: string; code?: string; hint?: string } };
}

export interface Registration {
  appWorkerId: string;
  environment: string;
  isSharedWorker: boolean;
  userAgent: string;
  /** Sent by Sightline's client only: the adapter's name, such as `react` or `dom`, and its version. */
  framework?: string;
  frameworkVersion?: string;
  /** Sent by Sightline's client only: the wire methods that work on this page. */
  capabilities?: string[];
  appName?: string;
  url?: string;
  title?: string;
}

/** A place in a script as the browser loaded it. Lines and columns count from 1, as in a stack trace. */
export interface Position {
  url: string;
  line: number;
  column: number;
}

/** A place in a reply, which the host turns into text such as `src/Cart.jsx:12`. */
export interface PlaceTag {
  $place: { position?: Position; file?: string; line?: number };
}

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface AppWindow {
  windowId: string;
  appName?: string;
  chrome?: { top: number; right: number; bottom: number; left: number };
  innerRect?: Rect;
  outerRect?: Rect;
}

/** What a page knows of its tab or frame. Sightline's client sends it as the `tab` parameter of its socket's URL. */
export interface TabClues {
  /** The Navigation API's key of the current history entry. */
  entryKey?: string;
  /** The key of the entry whose document this one replaced. It is missing in a new or duplicated tab. */
  previousEntryKey?: string;
  /** The time since the document began to load. */
  ageMs: number;
  /** The id of the parent's client. It is null if there is a parent, but its client cannot be read. */
  parent?: string | null;
  opener?: string | null;
  /** The ids of the clients in this page's frames, which may have connected before this page had one. */
  frames: string[];
}

export type ConsoleLevel = 'log' | 'info' | 'warn' | 'error';

export interface ConsoleMessage {
  type: ConsoleLevel;
  message: string;
  timestamp: number;
  stack?: string;
  /** Sent by Sightline's client only: where an error or a warning with no stack of its own was logged. */
  callStack?: string;
  /** Sent by Sightline's client only: the component that an error came from. */
  component?: string;
}

/** The notifications that an app may send to the host, by their names on the wire. */
export interface Notifications {
  register: Registration;
  console_log: ConsoleMessage;
  window_connected: AppWindow;
  window_disconnected: { windowId: string };
  drag_active: { sortGroup?: string; sourceZone?: string };
  /** Sent by Sightline's client only: what the page's password fields hold. */
  secret_values: { values: string[] };
  /** Sent by Sightline's client only: the page has moved to another history entry. */
  entry_changed: { entryKey: string };
  /** Scripts that a bundler's dev server will rebuild under the same URL. */
  bundles_loaded: { urls: string[] };
}
