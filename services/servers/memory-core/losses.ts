import { isDeepStrictEqual } from 'node:util';
import { plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Call, Preview } from '../../core/pipeline/call.ts';
import { digestOf } from '../../data/store/vector-table.ts';
import type { Archive } from './archive.ts';
import { saysTheSame, summariesQuoting } from './corrections.ts';
import { toRecord } from './records.ts';
import type { Kind, Rows, SummaryRow } from './tables.ts';
import { summaryView } from './views.ts';

const PREVIEWED = 50;

/** These fields only classify a record, so changing them does not count as a loss. */
const LABELS = ['timestamp', 'category', 'type', 'source'];

/** Stored content that a change would overwrite or remove. */
export interface Loss {
  path: string;
  before: unknown;
  after: unknown;
}

/** What is lost when these rows are stored over those with the same ids. */
export async function lossesOf(archive: Archive, kind: Kind, rows: Rows[Kind][]): Promise<Loss[]> {
  const byId = new Map(rows.map((row) => [row.id, row]));
  const stored = await archive.get(kind, [...byId.keys()]);
  const fieldsOf = (row: Rows[Kind]): Record<string, unknown> => {
    const { metadata, document } = toRecord(kind, row);
    return kind === 'summaries' ? { ...metadata, document } : metadata;
  };
  const fields = stored.flatMap((row) => {
    const after = fieldsOf(byId.get(row.id) ?? row);
    return Object.entries(fieldsOf(row))
      .filter(([key, before]) => !LABELS.includes(key) && !isKept(before, after[key]))
      .map(([key, before]) => ({ path: `${row.id}.${key}`, before, after: after[key] }));
  });
  const outdated = kind === 'memories' ? stored.filter((row) => !saysTheSame(row, byId.get(row.id))) : [];
  const summaries = (await summariesQuoting(archive, outdated)).filter(isHandWritten);
  return [
    ...fields,
    ...summaries.map(({ id, summary }) => ({ path: id, before: summary, after: undefined })),
  ];
}

/**
 * Whether the summary came from an agent or an import, so that Sightline cannot generate it again.
 */
export function isHandWritten(row: SummaryRow): boolean {
  return !['extractive', 'model'].includes(summaryView(row).source);
}

/**
 * Runs an edit, and asks for the `destroy` effect if it loses anything. `plan` runs under the
 * archive's lock. The lock is released while the user decides, so the edit is planned again after
 * approval.
 */
export async function editWithConsent<Value>(
  archive: Archive,
  call: Call,
  plan: () => Promise<{ losses: Loss[]; apply: () => Promise<Value> }>,
): Promise<Value> {
  let approved: Loss[] | undefined;
  for (;;) {
    const outcome = await archive.edit(async () => {
      const { losses, apply } = await plan();
      return losses.length === 0 || isDeepStrictEqual(losses, approved) ? { value: await apply() } : losses;
    });
    if ('value' in outcome) return outcome.value;
    if (approved) {
      const problem = 'The records changed while this call was being approved, so nothing was written.';
      throw new ToolError('CONFLICT', problem, 'Read them again, and call again.');
    }
    await call.escalate('destroy', previewOf(outcome));
    approved = outcome;
  }
}

function previewOf(losses: Loss[]): Preview {
  const part = losses.length > PREVIEWED ? `, of which these are the first ${PREVIEWED}` : '';
  return {
    kind: 'values',
    subject: `Overwrite ${plural(losses.length, 'value')} for good${part}`,
    changes: losses.slice(0, PREVIEWED),
    digest: digestOf(JSON.stringify(losses)),
  };
}

/**
 * Whether `after` still contains `before`. Changing a number or a boolean does not count as a loss.
 */
export function isKept(before: unknown, after: unknown): boolean {
  if (typeof before === 'string')
    return before === '' || (typeof after === 'string' && after.includes(before));
  if (typeof before !== 'object' || before === null) return true;
  if (Array.isArray(before))
    return before.every(
      (item) => Array.isArray(after) && after.some((other) => isDeepStrictEqual(item, other)),
    );
  const members = (after ?? {}) as Record<string, unknown>;
  return Object.entries(before).every(([key, member]) => isKept(member, members[key]));
}
