import { EVERY_ROW, oneOf } from '../../data/store/sql.ts';
import type { Archive } from './archive.ts';
import type { Kind, MemoryRow, Rows, SummaryRow } from './tables.ts';

type Row = Rows[Kind];

/** Whether what was derived from `before` still holds for `after`. */
export function saysTheSame(before: Row, after: Row | undefined): boolean {
  const factsOf = (row: Row): string =>
    JSON.stringify([
      row.sessionId,
      ...('summary' in row ? [row.title, row.summary] : [row.prompt, row.thought, row.response]),
    ]);
  return after !== undefined && factsOf(before) === factsOf(after);
}

/** A summary may quote any memory of its conversation. */
export async function summariesQuoting(
  archive: Archive,
  memories: Pick<MemoryRow, 'sessionId'>[],
): Promise<SummaryRow[]> {
  if (memories.length === 0) return [];
  const sessions = [...new Set(memories.map(({ sessionId }) => sessionId))];
  return (await archive.open('summaries')).select({ where: oneOf('sessionId', sessions) });
}

/**
 * Stores rows over those with the same ids, or with `replacesAll` in place of all rows. The old text of a
 * corrected or removed row leaves the disk, with its vector and the summary that may quote it.
 * Gives the number of those summaries. Call it within `archive.edit`.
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
  // A replacement scrubs in any case: an earlier one may have been cut short after its write.
  if (outdated.length > 0 || replacesAll) await collection.scrub(outdated.map(({ id }) => id));
  return summaries.length;
}

export function noteOnErasedSummaries(count: number): string {
  const summaries = count === 1 ? '1 summary was' : `${count} summaries were`;
  return `${summaries} erased for resting on the old text. summarize_sessions writes new ones.`;
}
