/** The page whose code is meant. With a `pageId`, modules that were patched in that tab read as patched. */
export interface PageAddress {
  url: string;
  pageId?: string;
}

/** A page as the worker gets it, with the text of its patched modules by path. */
export interface PageView extends PageAddress {
  overlays: ReadonlyMap<string, string>;
}

/** A place in a script as the browser ran it. Lines and columns count from 1, as in a stack trace. */
export interface GeneratedPosition {
  url: string;
  line: number;
  column: number;
}

export interface OriginalPosition {
  /** Relative to the dev server's root where it lies inside, such as `src/Cart.jsx`. */
  file: string;
  line: number;
  column: number;
  /** That line of the file, trimmed. */
  text?: string;
  library: boolean;
}

export interface MappedStack {
  stack: string;
  /** The innermost frame in the app's own code. */
  origin?: OriginalPosition;
}
