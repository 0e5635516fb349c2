import type { Archive } from '../archive.ts';
import type { Conversations } from '../conversations.ts';
import type { MemoryRow } from '../tables.ts';
import { bestFirst } from './evidence.ts';

/** What a memory takes of the scores of the turns around it, by their place. */
const NEIGHBOURS = [
  { offset: -2, share: 0.2 },
  { offset: -1, share: 0.3 },
  { offset: 1, share: 0.25 },
  { offset: 2, share: 0.1 },
];
/** And of the turn before it, on top, if that one asked something. */
const ANSWER_SHARE = 0.3;
/** And of the best match in its conversation. */
const CONVERSATION_SHARE = 0.5;
/** A turn that ends by asking seldom holds the answer. */
const QUESTION_FACTOR = 0.8;
/** BM25 and vectors both favour short texts, which say the least. */
const SUBSTANTIAL_LENGTH = 300;
const BREVITY_EXPONENT = 0.15;
/** How many more than wanted are read for the second pass. */
const SPARE = 40;

/** Ranks memories by their own scores and their place in a conversation. */
export async function rankInContext(archive: Archive, scores: Map<string, number>, wanted: number) {
  const conversations = await archive.conversations();
  const [direct] = bestFirst(scores).filter(({ id }) => conversations.beside(id, 0));
  if (!direct) return [];
  const shortlist = bestFirst(withContext(scores, conversations)).slice(0, wanted + SPARE);

  const earlier = (id: string): string | undefined => conversations.beside(id, -1)?.id;
  const asking = shortlist.flatMap(({ id }) => earlier(id) ?? []).filter((id) => scores.has(id));
  const ids = new Set([direct.id, ...shortlist.map(({ id }) => id), ...asking]);
  const rows = new Map((await archive.get('memories', [...ids])).map((row) => [row.id, row]));

  const ranked = shortlist.flatMap(({ id, score }) => {
    const [row, before] = [rows.get(id), rows.get(earlier(id) ?? '')];
    const asked = before && /[?？](\s|$)/.test(closingText(before)) ? (scores.get(before.id) ?? 0) : 0;
    return row ? [{ row, score: (score + asked * ANSWER_SHARE) * substanceOf(row) }] : [];
  });
  ranked.sort((a, b) => b.score - a.score || b.row.timestamp - a.row.timestamp);

  // Context orders the rest, but whoever searches for a memory's own words expects that memory first.
  const leader = rows.get(direct.id);
  const first = leader ? [{ row: leader, score: ranked[0]?.score ?? direct.score }] : [];
  return [...first, ...ranked.filter(({ row }) => row !== leader)].slice(0, wanted);
}

function withContext(scores: Map<string, number>, conversations: Conversations): Map<string, number> {
  const bestBySession = new Map<string, number>();
  const totals = new Map<string, number>();
  for (const { id, score } of bestFirst(scores)) {
    const sessionId = conversations.beside(id, 0)?.sessionId;
    if (sessionId === undefined) continue;
    const best = bestBySession.get(sessionId) ?? score;
    bestBySession.set(sessionId, best);
    for (const { offset, share } of [{ offset: 0, share: 1 }, ...NEIGHBOURS]) {
      const taker = conversations.beside(id, -offset)?.id;
      if (taker) totals.set(taker, (totals.get(taker) ?? best * CONVERSATION_SHARE) + score * share);
    }
  }
  return totals;
}

function substanceOf(row: MemoryRow): number {
  const length = row.prompt.length + row.thought.length + row.response.length;
  const brevity = Math.min(1, length / SUBSTANTIAL_LENGTH) ** BREVITY_EXPONENT;
  return /[?？]$/.test(closingText(row).trimEnd()) ? brevity * QUESTION_FACTOR : brevity;
}

function closingText({ prompt, thought, response }: MemoryRow): string {
  return response || thought || prompt;
}
