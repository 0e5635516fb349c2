import type { MemoryRow } from './tables.ts';

export const TURN_COLUMNS = ['id', 'sessionId', 'timestamp', 'sequence'] as const;

export type Turn = Pick<MemoryRow, (typeof TURN_COLUMNS)[number]>;

export interface Conversation {
  sessionId: string;
  turns: Turn[];
  first: Turn;
  last: Turn;
}

export function inOrder(a: Turn, b: Turn): number {
  return a.timestamp - b.timestamp || a.sequence - b.sequence || (a.id < b.id ? -1 : 1);
}

/** The order of a repository's memories, without their text. LanceDB keeps rows in no order. */
export class Conversations {
  readonly #bySession = new Map<string, Turn[]>();
  readonly #byId = new Map<string, { turns: Turn[]; index: number }>();

  constructor(turns: Turn[]) {
    for (const turn of turns.toSorted(inOrder)) this.add(turn);
  }

  add({ id, sessionId, timestamp, sequence }: Turn): void {
    if (this.#byId.has(id)) return;
    const turn = { id, sessionId, timestamp, sequence };
    const turns = this.#bySession.get(sessionId) ?? [];
    this.#bySession.set(sessionId, turns);
    const index = turns.findLastIndex((earlier) => inOrder(earlier, turn) < 0) + 1;
    turns.splice(index, 0, turn);
    turns.slice(index).forEach((moved, offset) => this.#byId.set(moved.id, { turns, index: index + offset }));
  }

  turnsOf(sessionId: string): readonly Turn[] {
    return this.#bySession.get(sessionId) ?? [];
  }

  placeOf(id: string): number | undefined {
    return this.#byId.get(id)?.index;
  }

  /** The turn that lies `offset` places after this one in its conversation. */
  beside(id: string, offset: number): Turn | undefined {
    const place = this.#byId.get(id);
    return place?.turns[place.index + offset];
  }

  latestFirst(): Conversation[] {
    return [...this.#bySession]
      .flatMap(([sessionId, turns]) => {
        const [first, last] = [turns[0], turns.at(-1)];
        return first && last ? [{ sessionId, turns: [...turns], first, last }] : [];
      })
      .sort((a, b) => inOrder(b.last, a.last));
  }
}
