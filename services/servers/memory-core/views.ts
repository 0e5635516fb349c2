import { tryParseJson } from '../../base/json/json.ts';
import { head, plural } from '../../base/text/text.ts';
import type { Result } from '../../core/catalog/operations.ts';
import { extraOf } from './records.ts';
import type { Kind, MemoryRow, SummaryRow } from './tables.ts';

export type Memory = Result<'memory-core', 'get_session_memories'>['memories'][number];
export type Summary = Result<'memory-core', 'get_all_summaries'>['summaries'][number];

const WRITERS = ['model', 'agent', 'extractive'] as const;
const TITLE_LENGTH = 80;

export function memoryView(row: MemoryRow): Memory {
  const { id, sessionId, prompt, thought, response } = row;
  const { type, agent, model, amountToolCalls, toolsUsed } = extraOf(row);
  return {
    id,
    sessionId,
    timestamp: isoTime(row.timestamp),
    prompt,
    thought,
    response,
    type: textIn(type) ?? 'agent-interaction',
    agent: textIn(agent),
    model: textIn(model),
    amountToolCalls: numberIn(amountToolCalls),
    toolsUsed: toolsUsed === undefined ? undefined : listIn(toolsUsed),
  };
}

export function summaryView(row: SummaryRow): Summary {
  const { id, sessionId, title, summary, category, memoryCount } = row;
  const extra = extraOf(row);
  return {
    id,
    sessionId,
    timestamp: isoTime(row.timestamp),
    title,
    summary,
    category,
    memoryCount,
    technologies: listIn(extra.technologies),
    source: WRITERS.find((writer) => writer === extra.source) ?? 'imported',
    quality: numberIn(extra.quality),
    productivity: numberIn(extra.productivity),
    impact: numberIn(extra.impact),
    complexity: numberIn(extra.complexity),
  };
}

export function counted(count: number, kind: Kind): string {
  return plural(count, kind === 'memories' ? 'memory' : 'summary', kind);
}

export function isoTime(timestamp: number): string {
  return new Date(timestamp).toISOString();
}

export function oneLine(text: string, length = TITLE_LENGTH): string {
  const line = head(text.trim(), length * 4).replace(/\s+/g, ' ');
  return line.length > length ? `${head(line, length - 1).trimEnd()}…` : line;
}

export function titleOf({
  prompt,
  thought,
  response,
}: Pick<MemoryRow, 'prompt' | 'thought' | 'response'>): string {
  return oneLine(prompt.trim() || response.trim() || thought);
}

function textIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

function numberIn(value: unknown): number | undefined {
  const number = typeof value === 'string' ? tryParseJson(value) : value;
  return typeof number === 'number' ? number : undefined;
}

/** Neo.mjs stores some lists as JSON and others as comma-separated text. */
function listIn(value: unknown): string[] {
  const list = typeof value === 'string' && value.startsWith('[') ? tryParseJson(value) : value;
  const items: unknown[] = Array.isArray(list) ? list : (textIn(value)?.split(',') ?? []);
  return items.flatMap((item) => textIn(item)?.trim() || []);
}
