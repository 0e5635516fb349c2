import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { TabClues } from '../../../client/protocol.ts';
import { tryParseJson } from '../../base/json/json.ts';
import { type BrowsingContext, isWithin, UNKNOWN } from './browsing-context.ts';

const MAX_ENDED = 200;
/** How late a page's connection may arrive, which makes its document seem younger than it is. */
const CONNECT_DELAY_MS = 5000;

const name = z.string().min(1).max(200);
const tabClues = z.object({
  entryKey: name.optional(),
  previousEntryKey: name.optional(),
  ageMs: z.number().min(0),
  parent: name.nullable().optional(),
  opener: name.nullable().optional(),
  frames: z.array(name).max(50),
}) satisfies z.ZodType<TabClues>;

/** Gives undefined for a client that sends no clues, such as Neo.mjs's, and for malformed ones. */
export function parseTabClues(text: string | null): TabClues | undefined {
  return tabClues.safeParse(tryParseJson(text ?? '')).data;
}

/** The latest document of a context. */
interface Visit {
  context: BrowsingContext;
  origin: string | undefined;
  clues: TabClues;
  connectedAt: number;
  endedAt?: number;
}

/**
 * Recognises the tabs and frames of pages that dial the bridge, by the keys of their history entries. A new
 * tab, also one from `window.open`, has keys of its own. A duplicated tab has the keys of its original.
 */
export class DialledContexts {
  /** By session id. Ended visits stay until a later document continues them. */
  readonly #visits = new Map<string, Visit>();

  /** Finds or makes the context of a session that connects. */
  enter(sessionId: string, origin: string | undefined, clues: TabClues): BrowsingContext | undefined {
    if (clues.entryKey === undefined) return undefined;
    const reconnected = this.#visits.get(sessionId);
    const earlier =
      reconnected && reconnected.origin === origin ? [reconnected] : this.#predecessors(origin, clues);
    const context = (earlier.length === 1 ? earlier[0]?.context : undefined) ?? {
      id: `tab-${randomBytes(4).toString('hex')}`,
      oneOf: earlier.length > 1 ? new WeakSet(earlier.map((visit) => visit.context)) : undefined,
    };
    for (const [id, visit] of this.#visits) if (visit.context === context) this.#visits.delete(id);
    if (clues.parent !== undefined) context.parent ??= UNKNOWN;
    if (clues.opener !== undefined) context.opener ??= UNKNOWN;
    this.#visits.set(sessionId, { context, origin, clues, connectedAt: performance.now() });
    this.#linkRelatives(sessionId, origin);
    return context;
  }

  /** Follows a page that moves to another history entry without loading a document. */
  noteEntry(sessionId: string, entryKey: string): void {
    const visit = this.#visits.get(sessionId);
    if (visit) visit.clues = { ...visit.clues, entryKey };
  }

  leave(sessionId: string): void {
    const visit = this.#visits.get(sessionId);
    if (!visit) return;
    visit.endedAt = performance.now();
    this.#visits.delete(sessionId);
    this.#visits.set(sessionId, visit);
    const ended = [...this.#visits].filter(([, { endedAt }]) => endedAt !== undefined);
    for (const [id] of ended.slice(0, -MAX_ENDED)) this.#visits.delete(id);
  }

  /** The visits that a new document may continue. There are several only among duplicated tabs. */
  #predecessors(origin: string | undefined, { entryKey, previousEntryKey, ageMs }: TabClues): Visit[] {
    const startedAt = performance.now() - ageMs;
    const key = previousEntryKey ?? entryKey;
    const matches = [...this.#visits.values()].filter(
      (visit) => visit.origin === origin && visit.clues.entryKey === key,
    );
    const open = matches.filter(({ endedAt }) => endedAt === undefined);
    const ended = matches.filter(({ endedAt }) => endedAt !== undefined);
    // A document that follows no other is a duplicate if its entry is in use. Otherwise the person came back.
    if (previousEntryKey === undefined) return open.length > 0 ? [] : ended;

    const justEnded = ended.filter(({ endedAt = 0 }) => endedAt > startedAt - CONNECT_DELAY_MS);
    if (justEnded.length > 0) return justEnded;
    // The new document's socket can arrive before the old one's has closed.
    const closing = open.filter(({ connectedAt }) => connectedAt < startedAt);
    return closing.length > 0 ? closing : ended;
  }

  /** Either of two relatives may connect first. A page can read only windows of its own origin. */
  #linkRelatives(sessionId: string, origin: string | undefined): void {
    const own = this.#visits.get(sessionId);
    for (const [otherId, other] of this.#visits) {
      if (!own || other === own || other.origin !== origin) continue;
      link([sessionId, own], [otherId, other]);
      link([otherId, other], [sessionId, own]);
    }
  }
}

function link([childId, child]: [string, Visit], [elderId, elder]: [string, Visit]): void {
  if (child.clues.opener === elderId) child.context.opener = elder.context;
  const isFrameOfElder = child.clues.parent === elderId || elder.clues.frames.includes(childId);
  if (isFrameOfElder && child.context.parent && !isWithin(elder.context, child.context))
    child.context.parent = elder.context;
}
