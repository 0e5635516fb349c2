import type { Args, Result } from '../catalog/operations.ts';
import { shrink } from '../pipeline/shrink.ts';
import { estimateTokens } from '../pipeline/tokens.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import type { JournalEntry } from './entry.ts';
import type { Journal } from './journal.ts';

type Query = Args<'host', 'get_activity'>;
type Activity = Result<'host', 'get_activity'>;
type Listed = Activity['entries'][number];

const LISTED_ARGUMENTS_SIZE = 300;
const ENVELOPE_TOKENS = 60;

export async function getActivity(journal: Journal, query: Query, maxTokens: number): Promise<Activity> {
  if (query.callId !== undefined) return { entries: [await findCall(journal, query.callId)] };

  const entries: Listed[] = [];
  let room = maxTokens - ENVELOPE_TOKENS;
  for await (const { entry } of journal.readBackwards()) {
    if (entry.seq <= (query.since ?? 0)) break;
    if (!matches(entry, query)) continue;

    const listed = listedEntry(entry);
    if (room < Infinity) room -= estimateTokens(JSON.stringify(listed));
    if (entries.length === query.limit || (room < 0 && entries.length > 0)) {
      return { entries: entries.reverse(), more: `Older calls match too: pass before: ${entry.seq + 1}.` };
    }
    entries.push(listed);
  }
  return { entries: entries.reverse() };
}

export function listedEntry(entry: JournalEntry): Listed {
  return { ...brief(entry), arguments: shrink(entry.arguments, LISTED_ARGUMENTS_SIZE) };
}

async function findCall(journal: Journal, callId: string): Promise<Listed> {
  for await (const { entry } of journal.readBackwards()) {
    if (entry.id === callId) return { ...brief(entry), arguments: entry.arguments, result: entry.result };
  }
  throw new ToolError('NOT_FOUND', `The journal has no call "${callId}".`, 'Leave callId out to list calls.');
}

function matches(entry: JournalEntry, { agent, tool, changesOnly, before = Infinity }: Query): boolean {
  return (
    entry.seq < before &&
    (agent === undefined || entry.agent === agent) &&
    (tool === undefined || entry.tool === tool) &&
    !(changesOnly && entry.effect === 'read')
  );
}

function brief(entry: JournalEntry): Omit<Listed, 'arguments'> {
  const { seq, id, parentId, agent, tool, effect, decision, outcome, durationMs } = entry;
  const time = new Date(entry.startedAt).toISOString();
  const error = entry.error?.error;
  return {
    seq,
    id,
    parentId,
    time,
    agent,
    tool,
    app: entry.place?.app,
    effect,
    decision,
    outcome,
    error,
    durationMs,
  };
}
