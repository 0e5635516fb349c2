import type { PageView } from '../types.ts';

/** The document that holds an inspected element. */
export interface InspectedPage extends PageView {
  /** The address of the document, as it was before any change of route. */
  documentUrl: string;
  /** Its HTML, as it was served. */
  html?: string;
  scripts: string[];
  /** The folder of the host's project. */
  project: string;
}

export interface SourceLocation {
  /** `path:line`, or words that say what is known instead. */
  text: string;
  /** Says how the place is inexact. */
  remark?: string;
  library: boolean;
}

/** A function as the engine describes it. Lines and columns count from 0. */
export interface FunctionFacts {
  scriptId: string;
  line: number;
  column: number;
  text: string;
}

export interface Sheet {
  text: string;
  /** A `<link>` or `@import`, a `<style>` in the HTML, a `<style>` that a script added, or `new CSSStyleSheet()`. */
  kind: 'linked' | 'inline' | 'added' | 'constructed';
  url: string;
  mapUrl?: string;
  /** The file that Vite made the sheet from, with its query. */
  viteId?: string;
}

/** Where a declaration starts in a sheet's text. Both count from 0. */
export interface SheetPosition {
  line: number;
  column: number;
}

export interface SourceText {
  file: string;
  text: string;
}
