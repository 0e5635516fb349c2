import { shrink } from '../../base/text/shrink.ts';
import { NOTE_TOKENS, TokenBudget } from '../../base/text/token-budget.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../agents/agent.ts';
import type { Args, Result } from '../catalog/operations.ts';
import type { Call } from '../pipeline/call.ts';
import type { JournalEntry } from './entry.ts';
import type { Journal } from './journal.ts';

type Query = Args<'host', 'get_activity'>;
type Activity = Result<'host', 'get_activity'>;
type Listed = Activity['entries'][number];

const LISTED_ARGUMENTS_SIZE = 300;
/** The results of these tools repeat their caller's other calls, which may have run in the caller's tabs. */
const RETELLING_TOOLS = ['get_activity', 'export_test', 'wait_for_approval'];

export async function getActivity(
  journal: Journal,
  query: Query,
  { agent, maxTokens }: Call,
): Promise<Activity> {
  if (query.callId !== undefined) return { entries: [await findCall(journal, query.callId, agent)] };

  const entries: Listed[] = [];
  const budget = new TokenBudget(maxTokens - NOTE_TOKENS);
  for await (const { entry } of journal.readBackwards()) {
    if (entry.seq <= (query.since ?? 0)) break;
    if (!matches(entry, query)) continue;

    const listed = listedEntry(entry, agent, maxTokens === Infinity ? Infinity : undefined);
    if (entries.length === query.limit || !budget.admits(listed)) {
      return { entries: entries.reverse(), more: `Older calls match too: pass before: ${entry.seq + 1}.` };
    }
    entries.push(listed);
  }
  return { entries: entries.reverse() };
}

export function listedEntry(entry: JournalEntry, reader: Agent, size = LISTED_ARGUMENTS_SIZE): Listed {
  if (isWithheld(entry, reader)) return withheld(entry);
  return { ...brief(entry), arguments: shrink(entry.arguments, size) };
}

async function findCall(journal: Journal, callId: string, reader: Agent): Promise<Listed> {
  for await (const { entry } of journal.readBackwards()) {
    if (entry.id !== callId) continue;
    if (isWithheld(entry, reader)) return withheld(entry);
    const hasResult = isOwn(entry, reader) || !RETELLING_TOOLS.includes(entry.tool);
    const outcome = hasResult ? { result: entry.result } : { withheld: 'Only its caller sees its result.' };
    return { ...brief(entry), arguments: entry.arguments, ...outcome };
  }
  throw new ToolError('NOT_FOUND', `The journal has no call "${callId}".`, 'Leave callId out to list calls.');
}

function isOwn(entry: JournalEntry, reader: Agent): boolean {
  return reader.isPerson || entry.agent === reader.name;
}

/**
 * Whether the entry tells of another agent's tab. Entries of earlier versions, and of calls with
 * invalid arguments, have no `inTab`, so it is inferred for them.
 */
function isWithheld(entry: JournalEntry, reader: Agent): boolean {
  const isInTab = entry.inTab ?? (entry.server === 'browser' || entry.place?.pageId !== undefined);
  return isInTab && !isOwn(entry, reader);
}

function withheld(entry: JournalEntry): Listed {
  const { app, error, ...open } = brief(entry);
  return { ...open, arguments: {}, withheld: "It was in another's tab." };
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
    editedArgument: entry.editedArgument,
    outcome,
    error,
    durationMs,
  };
}
