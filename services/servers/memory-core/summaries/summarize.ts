import { plural } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Args, Result } from '../../../core/catalog/operations.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { eq } from '../../../data/store/sql.ts';
import { digestOf } from '../../../data/store/vector-table.ts';
import type { Archive } from '../archive.ts';
import type { Conversation } from '../conversations.ts';
import { saysTheSame } from '../corrections.ts';
import { editWithConsent, isHandWritten, isKept, type Loss } from '../losses.ts';
import type { MemoryCore } from '../memory-core.ts';
import { extraOf, MAX_ID_CHARACTERS } from '../records.ts';
import type { MemoryRow, SummaryRow } from '../tables.ts';
import { oneLine, summaryView } from '../views.ts';
import { askForSummary } from './by-model.ts';
import type { Draft } from './draft.ts';
import { extractSummary } from './extractive.ts';

type Request = Args<'memory-core', 'summarize_sessions'>;
type Outcome = Result<'memory-core', 'summarize_sessions'>;

const RECENT_MS = 30 * 86_400_000;

export async function summarize(core: MemoryCore, request: Request, call: Call): Promise<Outcome> {
  const archive = await core.archiveOf(call);
  const { chat } = core.host.models;
  const { summary, title, category, technologies = [] } = request;
  if (summary !== undefined) {
    const conversation = await requireConversation(archive, request.sessionId ?? core.sessionOf(call));
    const draft = { summary, title: title ?? oneLine(summary), category: category ?? 'other', technologies };
    const sessions = await save(core, conversation, [], { ...draft, source: 'agent' }, call);
    return { processed: sessions.length, sessions };
  }
  if (title ?? category ?? request.technologies) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      'A title, category or technologies go with a summary.',
      'Pass "summary" too.',
    );
  }

  const due = await findDue(archive, request, chat.model !== undefined);
  const sessions: Outcome['sessions'] = [];
  let failure: ToolError | undefined;
  const { name: agent, copyOf, isPerson } = call.agent;
  const mayDestroy =
    isPerson ||
    core.host.policy.decide({ agent, tool: 'summarize_sessions', effect: 'destroy' }, copyOf) !== 'deny';
  let kept = 0;
  let overtaken = 0;
  for (const [index, { conversation, hasWritten, hasHandWritten }] of due.entries()) {
    call.signal.throwIfAborted();
    if (hasHandWritten && !mayDestroy) {
      kept++;
      continue;
    }
    call.progress({ progress: index, total: due.length, message: 'Summarizing conversations' });
    const memories = await archive.get(
      'memories',
      conversation.turns.map(({ id }) => id),
    );
    let draft: Draft | undefined;
    try {
      if (chat.model && !failure) draft = await askForSummary(chat, memories, call.signal);
    } catch (error) {
      call.signal.throwIfAborted();
      failure = ToolError.from(error);
    }
    if (!draft && hasWritten) {
      kept++;
      continue;
    }
    const saved = await save(core, conversation, memories, draft ?? extractSummary(memories), call);
    if (saved.length === 0) overtaken++;
    sessions.push(...saved);
  }

  const notes = [
    due.length === 0 && `No ${request.includeAll ? '' : 'recent '}conversation needs a summary.`,
    failure && `The chat model failed: ${failure.message}`,
    sessions.some(({ source }) => source === 'extractive') &&
      'Extractive summaries only quote the conversation.',
    overtaken > 0 &&
      `${plural(overtaken, 'conversation')} changed meanwhile, and got no new summary. Call again.`,
    kept > 0 &&
      `Kept ${plural(kept, 'written summary', 'written summaries')}; pass "summary" to replace one.`,
  ];
  return { processed: sessions.length, sessions, note: notes.filter(Boolean).join(' ') || undefined };
}

async function requireConversation(archive: Archive, sessionId: string): Promise<Conversation> {
  const conversation = (await archive.conversations())
    .latestFirst()
    .find((one) => one.sessionId === sessionId);
  if (conversation) return conversation;
  throw new ToolError(
    'NOT_FOUND',
    `The conversation "${sessionId}" has no memories.`,
    'See list_conversations.',
  );
}

async function findDue(archive: Archive, { sessionId, includeAll }: Request, hasModel: boolean) {
  const stored = await (await archive.open('summaries')).select();
  const summaries = new Map(stored.map((row) => [row.sessionId, summaryView(row)]));
  const isDue = ({ sessionId, turns, last }: Conversation): boolean => {
    if (!includeAll && last.timestamp < Date.now() - RECENT_MS) return false;
    const summary = summaries.get(sessionId);
    return summary?.memoryCount !== turns.length || (hasModel && summary.source === 'extractive');
  };
  const conversations = sessionId
    ? [await requireConversation(archive, sessionId)]
    : (await archive.conversations()).latestFirst().filter(isDue);
  const written = new Set(stored.filter(isWritten).map((row) => row.sessionId));
  const handWritten = new Set(stored.filter(isHandWritten).map((row) => row.sessionId));
  return conversations.map((conversation) => ({
    conversation,
    hasWritten: written.has(conversation.sessionId),
    hasHandWritten: handWritten.has(conversation.sessionId),
  }));
}

function isWritten(row: SummaryRow): boolean {
  return summaryView(row).source !== 'extractive';
}

/**
 * Returns Neo.mjs's form of id, `summary_SESSION`, or a hashed form if that is too long or already
 * taken.
 */
async function summaryIdOf(archive: Archive, sessionId: string): Promise<string> {
  const id = `summary_${sessionId}`;
  const isTaken = (await archive.get('summaries', [id])).some((row) => row.sessionId !== sessionId);
  return isTaken || id.length > MAX_ID_CHARACTERS ? `summary_${digestOf(sessionId)}` : id;
}

/** `sources` are the memories that the draft was made from, if Sightline made it. */
async function save(
  core: MemoryCore,
  { sessionId, turns, last }: Conversation,
  sources: MemoryRow[],
  draft: Draft,
  call: Call,
) {
  const { summary, technologies, ...facts } = draft;
  const memoryCount = turns.length;
  const metadata = {
    ...facts,
    sessionId,
    timestamp: last.timestamp,
    memoryCount,
    technologies: technologies.join(),
  };
  const archive = await core.archiveOf(call);
  const apply = async (): Promise<Outcome['sessions']> => {
    // A memory that was erased or corrected while the model wrote must not live on in the summary.
    const current = await archive.get(
      'memories',
      turns.map(({ id }) => id),
    );
    if (current.length < memoryCount || !sources.every((row, index) => saysTheSame(row, current[index])))
      return [];
    const summaries = await archive.open('summaries');
    const own = eq('sessionId', sessionId);
    // An extract must not replace a summary that an agent wrote after this run began.
    if (draft.source === 'extractive' && (await summaries.select({ where: own })).some(isWritten)) return [];
    const id = await summaryIdOf(archive, sessionId);
    const row = core.rowMaker(call)('summaries', { id, metadata, document: summary });
    await summaries.replace(own, [row]);
    return [{ sessionId, summaryId: row.id, title: row.title, memoryCount, source: draft.source }];
  };
  return editWithConsent(archive, call, async () => ({
    losses: draft.source === 'agent' ? await lossesBy(archive, { sessionId, turns }, summary, call) : [],
    apply,
  }));
}

/**
 * Lists what a new summary would overwrite. The agent that began the conversation needs no approval
 * for that, unless `destroy` is denied.
 */
async function lossesBy(
  archive: Archive,
  { sessionId, turns }: Pick<Conversation, 'sessionId' | 'turns'>,
  summary: string,
  call: Call,
): Promise<Loss[]> {
  const stored = await (await archive.open('summaries')).select({ where: eq('sessionId', sessionId) });
  const lost = stored.filter((row) => isHandWritten(row) && !isKept(row.summary, summary));
  if (lost.length === 0) return [];
  const [opener] = await archive.get('memories', [turns[0]?.id ?? '']);
  if (!opener || extraOf(opener).agent !== call.agent.name)
    return lost.map(({ id, summary: before }) => ({ path: id, before, after: summary }));
  await call.checkDenial('destroy');
  return [];
}
