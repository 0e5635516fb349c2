import { head } from '../../base/text/text.ts';
import type { CollectionSpec } from '../../data/store/spec.ts';

export type Kind = 'memories' | 'summaries';

interface CommonRow {
  id: string;
  sessionId: string;
  /** Epoch milliseconds. */
  timestamp: number;
  /** The rest of the metadata, as JSON. */
  extra: string;
  terms: string;
  /** Ids of graph nodes, one a line. */
  mentions: string;
}

export interface MemoryRow extends CommonRow {
  /** Orders memories of the same millisecond. */
  sequence: number;
  prompt: string;
  thought: string;
  response: string;
}

export interface SummaryRow extends CommonRow {
  title: string;
  summary: string;
  category: string;
  memoryCount: number;
}

export interface Rows {
  memories: MemoryRow;
  summaries: SummaryRow;
}

/** An edge from the frontier to the node `id`. */
export interface FocusRow {
  id: string;
  relationship: string;
  weight: number;
}

const TABLE = { owner: 'memory-core', shared: true, version: 1 } as const;
const COMMON = {
  id: 'text',
  sessionId: 'text',
  timestamp: 'number',
  extra: 'text',
  terms: 'text',
  mentions: 'text',
} as const;

/** A model reads only the start of a text, and a long prompt must not crowd out its answer. */
const EMBEDDED_PROMPT_LENGTH = 300;

export function tablesOf(key: string) {
  const memories: CollectionSpec<MemoryRow> = {
    ...TABLE,
    name: `memories-${key}`,
    columns: { ...COMMON, sequence: 'number', prompt: 'text', thought: 'text', response: 'text' },
    fullText: ['terms'],
    embed: {
      text: ({ prompt, thought, response }) =>
        [head(prompt, EMBEDDED_PROMPT_LENGTH), response, thought].filter(Boolean).join('\n'),
      filters: ['sessionId'],
    },
  };
  const summaries: CollectionSpec<SummaryRow> = {
    ...TABLE,
    name: `summaries-${key}`,
    columns: { ...COMMON, title: 'text', summary: 'text', category: 'text', memoryCount: 'number' },
    fullText: ['terms'],
    embed: { text: ({ title, summary }) => `${title}\n${summary}`, filters: ['category'] },
  };
  const frontier: CollectionSpec<FocusRow> = {
    ...TABLE,
    name: `frontier-${key}`,
    columns: { id: 'text', relationship: 'text', weight: 'number' },
  };
  return { memories, summaries, frontier };
}
