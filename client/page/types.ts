// The types that the host's browser server and the code in its pages exchange.

export interface Target {
  ref?: string;
  role?: string;
  name?: string;
  text?: string;
  css?: string;
  componentId?: string;
  nth?: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point {
  width: number;
  height: number;
}

export interface Match {
  ref: string;
  role: string;
  name: string;
  text?: string;
  states?: string;
  componentId?: string;
}

export interface Matches {
  total: number;
  elements: Match[];
  /** False when the name or text was found only as part of a longer one. */
  exact: boolean;
  /** How many more would match if they were visible. */
  hidden: number;
}

/** How a test could find an element again. */
export interface Locator {
  role: string;
  name: string;
  nth?: number;
  secret?: boolean;
  select?: boolean;
  css?: string;
  frames?: string[];
}

export interface TextChange {
  from: string;
  to: string;
  /** The row or the words around it. */
  in?: string;
}

/** A table or list in which many rows changed. */
export interface RowsEffect {
  in: string;
  /** How many rows it has now. */
  count: number;
  change: string;
  /** The position of the first row in `first`, if that is not the top row. */
  from?: number;
  first: string[];
  last?: string;
}

export interface DomEffects {
  opened?: string[];
  closed?: string[];
  added?: string[];
  changed?: TextChange[];
  moved?: string[];
  rows?: RowsEffect[];
  focus?: string;
  removed?: string[];
  states?: string[];
  more?: string;
}

export interface RequestEffect {
  method: string;
  url: string;
  status?: number;
  failure?: string;
  pending?: boolean;
}

export interface ErrorEffect {
  message: string;
  file?: string;
  line?: number;
  component?: string;
  count?: number;
}

/** A brief report only counts changes in libraries' state, and a full one lists them. */
export type Detail = 'brief' | 'full';

export interface Effects {
  settled: boolean;
  pending?: string[];
  dom?: DomEffects;
  components?: unknown[];
  stores?: unknown[];
  /** How many components and stores of libraries changed, where a brief report leaves them out. */
  libraryChanges?: number;
  requests?: RequestEffect[];
  errors?: ErrorEffect[];
  navigated?: { url: string; title?: string };
  note?: string;
}

export interface Observed extends Effects {
  /** The messages of errors from background work, which the action did not cause. */
  unrelatedErrors: string[];
  /** Minor visible changes, such as a move of the focus, for an action that had no other effect. */
  aside?: string[];
  /** What became of the value, if the action filled a field of this frame. */
  filled?: FillCheck;
}

export type FieldValue = string | number | boolean | string[];

/** What is left for trusted input to do, once the page has made a field ready. */
export type FillStep = 'type' | 'delete' | 'click' | 'none';

export interface FillCheck {
  /** `consumed`: the page took the text out of the field, as a tag input does. `unknown`: it cannot be read back. */
  outcome: 'taken' | 'altered' | 'rejected' | 'consumed' | 'unknown';
  /** The field's actual value. It is left out for a password. */
  value?: string;
}

export interface Evaluated {
  json?: string;
  /** The JSON's length, given instead of the JSON when that is too long. */
  length?: number;
  isLate?: true;
}

export interface Outline {
  text: string;
  /** The refs of the iframes in it, whose lines the host fills in. */
  frames: string[];
}
