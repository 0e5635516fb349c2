import { EVERY_ROW, oneOf } from '../../data/store/sql.ts';
import type { Archive } from './archive.ts';
import type { Kind, MemoryRow, Rows, SummaryRow } from './tables.ts';

type Row = Rows[Kind];

/**
 * Whether two versions of a row have the same text and session, so that summaries of it still hold.
 */
export function saysTheSame(before: Row, after: Row | undefined): boolean {
  const factsOf = (row: Row): string =>
    JSON.stringify([
      row.sessionId,
      ...('summary' in row ? [row.title, row.summary] : [row.prompt, row.thought, row.response]),
    ]);
  return after !== undefined && factsOf(before) === factsOf(after);
}

/** Returns the summaries of these memories' conversations, any of which may quote them. */
export async function summariesQuoting(
  archive: Archive,
  memories: Pick<MemoryRow, 'sessionId'>[],
): Promise<SummaryRow[]> {
  if (memories.length === 0) return [];
  const sessions = [...new Set(memories.map(({ sessionId }) => sessionId))];
  return (await archive.open('summaries')).select({ where: oneOf('sessionId', sessions) });
}

/**
 * Replaces the rows with the same ids, or all rows with `replacesAll`. The old text of a changed or
 * removed row is erased from the disk, along with its vector and any summary that may quote it.
 * Returns the number of summaries erased. Call it inside `archive.edit`.
 */
export async function overwrite(
  archive: Archive,
  kind: Kind,
  rows: Row[],
  { replacesAll = false } = {},
): Promise<number> {
  const collection = await archive.open(kind);
  const byId = new Map(rows.map((row) => [row.id, row]));
  const stored = replacesAll
    ? ((await collection.select()) as Row[])
    : await archive.get(kind, [...byId.keys()]);
  const outdated = stored.filter((row) => !saysTheSame(row, byId.get(row.id)));

  // The summaries go first, so that a crash in between cannot leave one with the old fact.
  const summaries = kind === 'memories' ? await summariesQuoting(archive, outdated) : [];
  if (summaries.length > 0)
    await (
      await archive.open('summaries')
    ).erase(
      oneOf(
        'id',
        summaries.map(({ id }) => id),
      ),
    );

  await (replacesAll ? collection.replace(EVERY_ROW, rows) : collection.upsert(rows));
  // `replacesAll` always scrubs, because an earlier import may have been interrupted before its
  // scrub.
  if (outdated.length > 0 || replacesAll) await collection.scrub(outdated.map(({ id }) => id));
  return summaries.length;
}

export function noteOnErasedSummaries(count: number): string {
  const summaries = count === 1 ? '1 summary was' : `${count} summaries were`;
  return `${summaries} erased for resting on the old text. summarize_sessions writes new ones.`;
}
