// What a page tells the host about an element. The host turns it into places in source.
import type { Position } from '../../protocol.ts';

/** A tag as it was rendered, by which the host finds the markup that made it. */
export interface RenderedTag {
  /** The element's tag, or each name that the component may go by in a template. */
  names: string[];
  isComponent: boolean;
  /** A value that is not text is null. */
  attributes: Record<string, string | null>;
  /** Its text, if it holds nothing else. */
  text?: string;
  /** Its position among the tags of the same name that its parent holds, and how many those are. */
  twins?: { index: number; count: number };
}

/** One way in which a piece of markup may be found. `code` is an index into `Inspection.functions`. */
export type Clue =
  | { kind: 'stack'; frames: Position[] }
  | { kind: 'recorded'; file: string; line: number }
  | { kind: 'definition'; name: string; code: number }
  | { kind: 'compiled'; code: number; offset: number }
  | { kind: 'template'; name: string; code?: number; file?: string; tags: RenderedTag[] }
  | { kind: 'document'; tags: RenderedTag[] };

export interface Owner {
  name: string;
  /** Whether it wrote the element or one of its authors, and was not only handed it as a child. */
  isAuthor: boolean;
  /** Where its own markup leads to the element. The first clue that ends in the app's code counts. */
  clues: Clue[];
}

export interface Handler {
  event: string;
  code: number;
  /** The template that binds it, for a handler that the framework has wrapped. */
  boundIn?: Clue;
}

export interface Origin {
  framework?: string;
  /** Whether the clues lead to a tag around the element, since a script made the element itself. */
  isAround?: boolean;
  /** The first that ends in the app's code is where the element is written. */
  clues: Clue[];
  /** Innermost first. In a production build, libraries' components are among them. */
  owners: Owner[];
  handlers: Handler[];
}

/** Adds a function to `Inspection.functions`, and returns its index. */
export type Hold = (code: unknown) => number;

export interface Inspection {
  origin: Origin;
  functions: unknown[];
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A declaration that brings a problem about. The host finds the rule that it comes from. */
export interface Cause {
  ref: string;
  property: string;
  /** The computed value. */
  value: string;
  /** Names the element, unless it is the one that is inspected. */
  label?: string;
}

/** A sentence, in which the host writes out each cause with its rule. */
export type Problem = (string | Cause)[];

export interface Overview {
  label: string;
  box: Box;
  problems: Problem[];
  /** The control around the element, or the form that it submits. */
  receiver?: { ref: string; label: string };
  /** The address from which the element's document was loaded, and those of its scripts. */
  url: string;
  scripts: string[];
}

/** How an element's text runs, which decides the side that a logical property stands for. */
export interface Flow {
  writingMode: string;
  direction: string;
}

export interface StyleFacts {
  /** The element, then each of its ancestors. */
  lineage: (Flow & { ref: string; label: string; isHtml: boolean })[];
  /** By property name. A name that the browser does not know has none. */
  longhands: Record<string, string[]>;
  computed: Record<string, string>;
}

export interface Substitution {
  /** The custom properties that the value reads, with their values. One that is not defined is null. */
  variables: Record<string, string | null>;
  isValid: boolean;
}
