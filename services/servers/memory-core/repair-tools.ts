import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { clip, plural } from '../../base/text/text.ts';
import { fitItems } from '../../base/text/token-budget.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Args } from '../../core/catalog/operations.ts';
import type { Call, Handlers } from '../../core/pipeline/call.ts';
import { eqIfGiven } from '../../data/store/sql.ts';
import type { Archive } from './archive.ts';
import { noteOnErasedSummaries, overwrite } from './corrections.ts';
import { editWithConsent, lossesOf } from './losses.ts';
import type { MemoryCore } from './memory-core.ts';
import { type StoredRecord, toRecord } from './records.ts';
import type { Kind, Rows } from './tables.ts';
import { checkFields } from './update-fields.ts';

type Update = Args<'memory-core', 'update_memories'>['updates'][number];

const PREVIEWED = 20;
const ROWS_PER_TURN = 200;

export function repairTools(core: MemoryCore) {
  async function planUpdates(archive: Archive, kind: Kind, updates: Update[], call: Call) {
    const before = await requireRows(archive, kind, updates);
    const after = new Map(before);
    const addedKeys = new Set<string>();
    const makeRow = core.rowMaker(call);
    for (const [index, update] of updates.entries()) {
      const row = after.get(update.id);
      try {
        if (!row) continue;
        for (const key of checkFields(kind, update.metadata ?? {}, toRecord(kind, row).metadata))
          addedKeys.add(key);
        after.set(row.id, makeRow(kind, patched(kind, row, update), 'sequence' in row ? row.sequence : 0));
      } catch (error) {
        const { code, message, hint } = ToolError.from(error);
        throw new ToolError(code, `updates[${index}]: ${message}`, hint);
      }
      if (index % ROWS_PER_TURN === 0) await yieldToOthers();
    }
    const changed = [...after.values()].filter((row) => !isDeepStrictEqual(row, before.get(row.id)));
    const apply = async () => {
      const deletedSummaries = await overwrite(archive, kind, changed);
      const notes = [
        deletedSummaries > 0 && noteOnErasedSummaries(deletedSummaries),
        addedKeys.size > 0 &&
          `Not fields of ${kind}, and so given only by scan_memories and backups: ${clip([...addedKeys].join(', '), 200)}.`,
      ].filter(Boolean);
      return {
        updated: changed.length,
        unchanged: before.size - changed.length,
        ...(deletedSummaries > 0 && { deletedSummaries }),
        ...(notes.length > 0 && { note: notes.join(' ') }),
      };
    };
    return { losses: await lossesOf(archive, kind, changed), apply };
  }

  return {
    async scan_memories({ kind, cursor, limit, sessionId }, call) {
      const archive = await core.archiveOf(call);
      const where = eqIfGiven('sessionId', sessionId);
      const all = await (await archive.open(kind)).select({ where, columns: ['id'] });
      const after = idAt(cursor);
      const ahead = all.flatMap(({ id }) => (id > after ? [id] : [])).sort();
      const page = (await archive.get(kind, ahead.slice(0, limit))).map((row) => {
        const { document, ...record } = toRecord(kind, row);
        return kind === 'summaries' ? { ...record, document } : record;
      });
      const records = fitItems(page, call.maxTokens);
      const last = records.length < page.length ? records.at(-1)?.id : ahead.slice(0, limit).at(-1);
      const nextCursor = last === ahead.at(-1) ? undefined : `after:${last}`;
      return { count: records.length, total: all.length, records, nextCursor };
    },

    update_memories: {
      async preview({ kind, updates }, call) {
        const shown = updates.slice(0, PREVIEWED);
        const rows = await requireRows(await core.archiveOf(call), kind, shown);
        const changes = shown.flatMap(({ id, metadata, document }) => {
          const row = rows.get(id);
          const old = row && toRecord(kind, row);
          const before: Record<string, unknown> = { ...old?.metadata, document: old?.document };
          const after = Object.entries({ ...metadata, ...(document !== undefined && { document }) });
          return after.map(([key, value]) => ({ path: `${id}.${key}`, before: before[key], after: value }));
        });
        const part = updates.length > PREVIEWED ? `, of which these are the first ${PREVIEWED}` : '';
        return { kind: 'values', subject: `${plural(updates.length, 'update')} to ${kind}${part}`, changes };
      },
      async run({ kind, updates }, call) {
        const archive = await core.archiveOf(call);
        return editWithConsent(archive, call, () => planUpdates(archive, kind, updates, call));
      },
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}

async function requireRows<Name extends Kind>(archive: Archive, kind: Name, updates: Update[]) {
  const ids = [...new Set(updates.map(({ id }) => id))];
  const rows = new Map((await archive.get(kind, ids)).map((row) => [row.id, row]));
  const missing = ids.filter((id) => !rows.has(id));
  if (missing.length === 0) return rows;
  throw new ToolError(
    'NOT_FOUND',
    `${plural(missing.length, 'id')} not among this repository's ${kind}, such as "${missing[0]}". Nothing was changed.`,
    'Take the ids from scan_memories.',
  );
}

function patched<Name extends Kind>(kind: Name, row: Rows[Name], { metadata, document }: Update) {
  if (kind === 'memories' && document !== undefined) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      'a memory has no document.',
      'Set prompt, thought or response in metadata.',
    );
  }
  const old: StoredRecord = toRecord(kind, row);
  const merged = Object.entries({ ...old.metadata, ...metadata }).filter(([key]) => metadata?.[key] !== null);
  return {
    id: row.id,
    metadata: Object.fromEntries(merged),
    ...(kind === 'summaries' && { document: document ?? old.document }),
  };
}

function idAt(cursor: string | undefined): string {
  if (!cursor || cursor.startsWith('after:')) return cursor?.slice('after:'.length) ?? '';
  throw new ToolError(
    'INVALID_ARGUMENT',
    'That is not a cursor of scan_memories.',
    'Pass nextCursor as it came.',
  );
}
