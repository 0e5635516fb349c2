/** Stands for a parent or opener that exists, but that Sightline cannot identify. */
export const UNKNOWN = 'unknown';

/** A tab or a frame. It outlasts its documents, each of which is a session of its own. */
export interface BrowsingContext {
  readonly id: string;
  parent?: BrowsingContext | typeof UNKNOWN;
  opener?: BrowsingContext | typeof UNKNOWN;
  /** Set when this is one of several duplicated tabs that reloaded together, and nothing tells which. */
  oneOf?: WeakSet<BrowsingContext>;
}

/** How a session is related to others. A session id is `UNKNOWN` if that relative cannot be named. */
export interface Relatives {
  tabId?: string;
  parentSessionId?: string;
  openerSessionId?: string;
}

interface Located {
  origin?: string;
  context?: BrowsingContext;
}

/** The tab that holds a context. It is undefined for a frame below an unknown parent. */
export function tabOf(context: BrowsingContext): BrowsingContext | undefined {
  if (context.parent === undefined) return context;
  return context.parent === UNKNOWN ? undefined : tabOf(context.parent);
}

export function isWithin(context: BrowsingContext['parent'], ancestor: BrowsingContext): boolean {
  return typeof context === 'object' && (context === ancestor || isWithin(context.parent, ancestor));
}

/**
 * Whether a newly connected session has taken the place of an earlier one, as after a reload. Only the origin
 * is compared if neither has a context, which is the case in a browser without the Navigation API.
 */
export function isSuccessor(next: Located, previous: Located): boolean {
  if (next.origin !== previous.origin) return false;
  if (next.context === previous.context) return true;
  return previous.context !== undefined && next.context?.oneOf?.has(previous.context) === true;
}
