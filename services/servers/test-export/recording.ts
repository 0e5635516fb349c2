import { ToolError } from '../../base/tool-error.ts';
import type { Args } from '../../core/catalog/operations.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';
import type { Journal } from '../../core/journal/journal.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { joinSecretKeystrokes } from './secret-keystrokes.ts';

const MAX_CALLS = 1000;
/** The reads that check something, or that tell of an edit. */
const TELLING_READS = ['wait_for', 'inspect_element', 'find_elements', 'check_app'];

export type Span = Args<'host', 'verify_test'>;

export interface Recording {
  author: string;
  /** Oldest first. */
  calls: JournalEntry[];
  /** Whether the author has done nothing in a page since. */
  isLatest: boolean;
}

/** Yields an agent's successful calls on pages, newest first, without those that only replayed a test. */
export async function* pageCallsOf(
  journal: Journal,
  author: string,
  since = 0,
): AsyncGenerator<JournalEntry> {
  // A call ends after the calls that it makes, so it is met before them.
  const replaying = new Set(journal.running().flatMap(({ id, tool }) => (tool === 'verify_test' ? id : [])));
  for await (const { entry } of journal.readBackwards()) {
    if (entry.seq <= since) return;
    if (entry.agent !== author) continue;
    if (entry.tool === 'verify_test' || replaying.has(entry.parentId ?? '')) {
      replaying.add(entry.id);
      continue;
    }
    const isOnPage = entry.place?.pageId !== undefined || entry.tool === 'open_page';
    const isStep = entry.effect !== 'read' || TELLING_READS.includes(entry.tool);
    if (entry.outcome === 'ok' && isOnPage && isStep) yield entry;
  }
}

export async function readRecording(
  { journal, secrets }: { journal: Journal; secrets: Secrets },
  { agent, since, until = Infinity }: Span,
  call: Call,
): Promise<Recording> {
  const author = agent ?? call.agent.name;
  if (author !== call.agent.name && !call.agent.isPerson) {
    throw new ToolError(
      'FORBIDDEN',
      `What ${author} did in its tabs is not yours to read.`,
      'Leave "agent" out to export your own actions. The person can export any agent\'s in the window.',
    );
  }
  const calls: JournalEntry[] = [];
  let isLatest = true;
  for await (const entry of pageCallsOf(journal, author, since)) {
    if (entry.seq > until) isLatest &&= entry.effect === 'read';
    // The entry is masked again, because a secret may have become known after the call.
    else if (calls.unshift(secrets.mask(entry)) > MAX_CALLS)
      throw new ToolError('TOO_LARGE', `That span has over ${MAX_CALLS} actions.`, 'Choose a shorter span.');
  }
  return { author, calls: joinSecretKeystrokes(calls), isLatest };
}
