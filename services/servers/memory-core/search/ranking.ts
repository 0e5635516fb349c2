import type { Archive } from '../archive.ts';
import type { Conversations } from '../conversations.ts';
import type { MemoryRow } from '../tables.ts';
import { bestFirst } from './evidence.ts';

/** A memory gains these shares of the scores of the turns before and after it. */
const NEIGHBOURS = [
  { offset: -2, share: 0.2 },
  { offset: -1, share: 0.45 },
  { offset: 1, share: 0.25 },
  { offset: 2, share: 0.1 },
];
/**
 * A memory with both a prompt and a response needs less context, so its shares are multiplied by
 * this.
 */
const WHOLE_EXCHANGE_FACTOR = 0.3;
/** A memory also gains this share of the best score in its conversation. */
const CONVERSATION_SHARE = 0.5;
/** Memories shorter than this are discounted, because both BM25 and vectors favour short texts. */
const SUBSTANTIAL_LENGTH = 300;
const BREVITY_EXPONENT = 0.15;
/** The number of extra candidates that are read for the final ranking. */
const SPARE = 40;

/** Ranks memories by their own scores and their place in a conversation. */
export async function rankInContext(archive: Archive, scores: Map<string, number>, wanted: number) {
  const conversations = await archive.conversations();
  const [direct] = bestFirst(scores).filter(({ id }) => conversations.beside(id, 0));
  if (!direct) return [];
  const { base, borrowed } = withContext(scores, conversations);
  const total = (id: string, factor: number): number =>
    (base.get(id) ?? 0) + factor * (borrowed.get(id) ?? 0);
  // Which factor applies is unknown until the rows are read, so the shortlist takes the best under
  // each.
  const shortlist = new Set(
    [1, WHOLE_EXCHANGE_FACTOR].flatMap((factor) =>
      bestFirst([...base.keys()].map((id) => [id, total(id, factor)]))
        .slice(0, wanted + SPARE)
        .map(({ id }) => id),
    ),
  );
  const rows = await archive.get('memories', [...shortlist.add(direct.id)]);

  const ranked = rows.map((row) => ({
    row,
    score: total(row.id, row.prompt && row.response ? WHOLE_EXCHANGE_FACTOR : 1) * substanceOf(row),
  }));
  ranked.sort((a, b) => b.score - a.score || b.row.timestamp - a.row.timestamp);

  // The best direct match stays first, because a search for a memory's own words should return that
  // memory.
  const leader = rows.find(({ id }) => id === direct.id);
  const first = leader ? [{ row: leader, score: ranked[0]?.score ?? direct.score }] : [];
  return [...first, ...ranked.filter(({ row }) => row !== leader)].slice(0, wanted);
}

/** `base` is a memory's own score with its conversation's share. `borrowed` comes from the turns around it. */
function withContext(scores: Map<string, number>, conversations: Conversations) {
  const bestBySession = new Map<string, number>();
  const base = new Map<string, number>();
  const borrowed = new Map<string, number>();
  for (const { id, score } of bestFirst(scores)) {
    const sessionId = conversations.beside(id, 0)?.sessionId;
    if (sessionId === undefined) continue;
    const best = bestBySession.get(sessionId) ?? score;
    bestBySession.set(sessionId, best);
    base.set(id, score + best * CONVERSATION_SHARE);
    for (const { offset, share } of NEIGHBOURS) {
      const taker = conversations.beside(id, -offset)?.id;
      if (!taker) continue;
      if (!base.has(taker)) base.set(taker, best * CONVERSATION_SHARE);
      borrowed.set(taker, (borrowed.get(taker) ?? 0) + score * share);
    }
  }
  return { base, borrowed };
}

function substanceOf({ prompt, thought, response }: MemoryRow): number {
  const length = prompt.length + thought.length + response.length;
  return Math.min(1, length / SUBSTANTIAL_LENGTH) ** BREVITY_EXPONENT;
}
