// The bridge's wire protocol: JSON-RPC 2.0, one object to a frame. It is Neo.mjs's, with added fields.

export interface Request {
  jsonrpc: '2.0';
  id: number | string;
  method: string;
  params: Record<string, unknown>;
}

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
  /** Sent by Sightline's client only: `react`, `vue` or `dom`, and its version. */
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

export type ConsoleLevel = 'log' | 'info' | 'warn' | 'error';

export interface ConsoleMessage {
  type: ConsoleLevel;
  message: string;
  timestamp: number;
  stack?: string;
  /** Sent by Sightline's client only: the component that an error came from. */
  component?: string;
}

/** What an app may send unasked. */
export interface Notifications {
  register: Registration;
  console_log: ConsoleMessage;
  window_connected: AppWindow;
  window_disconnected: { windowId: string };
  drag_active: { sortGroup?: string; sourceZone?: string };
}
