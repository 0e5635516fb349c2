import { callTool } from '../../host.ts';
import { counted } from '../../ui/format.ts';
import type { Selection, View } from './store.ts';

const MAX_LISTED = 2000;
const MAX_FOUND = 50;
const TITLE_LENGTH = 200;

const timeFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export interface Entry extends Selection {
  title: string;
  detail: string;
}

export function when(timestamp: string): string {
  return timeFormat.format(new Date(timestamp));
}

/** The rows of the list, through the same tools that agents use. */
export async function loadEntries(
  project: string,
  view: View,
  query: string,
): Promise<{ entries: Entry[]; note?: string }> {
  if (view === 'summaries') return loadSummaries(project, query);
  if (query) {
    const { results, note } = await callTool(
      'memory-core',
      'query_raw_memories',
      { query, nResults: MAX_FOUND },
      project,
    );
    const entries = results.map(({ id, sessionId, timestamp, prompt, thought, response, agent }) => ({
      key: id,
      sessionId,
      memoryId: id,
      title: (response || thought || prompt).slice(0, TITLE_LENGTH),
      detail: [when(timestamp), agent].filter(Boolean).join(' · '),
    }));
    return { entries, note };
  }
  const { conversations, ...page } = await callTool(
    'memory-core',
    'list_conversations',
    { limit: MAX_LISTED },
    project,
  );
  const entries = conversations.map(({ sessionId, title, endedAt, memoryCount }) => ({
    key: sessionId,
    sessionId,
    title,
    detail: `${when(endedAt)} · ${counted(memoryCount, 'memory', 'memories')}`,
  }));
  return { entries, note: noteOn(page) };
}

async function loadSummaries(project: string, query: string): Promise<{ entries: Entry[]; note?: string }> {
  const { results, note } = query
    ? await callTool('memory-core', 'query_summaries', { query, nResults: MAX_FOUND }, project)
    : await callTool('memory-core', 'get_all_summaries', { limit: MAX_LISTED }, project).then((page) => ({
        results: page.summaries,
        note: noteOn(page),
      }));
  const entries = results.map(({ id, sessionId, title, timestamp, category }) => ({
    key: id,
    sessionId,
    title: title || sessionId,
    detail: `${when(timestamp)} · ${category}`,
  }));
  return { entries, note };
}

function noteOn({ count, total }: { count: number; total: number }): string | undefined {
  return count < total ? `The latest ${count} of ${total}. Search to find older ones.` : undefined;
}
