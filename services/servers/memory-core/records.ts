import { z } from 'zod';
import { isTooDeep } from '../../base/json/json.ts';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { searchTerms } from '../../data/store/terms.ts';
import { mentionsIn } from './graph/mentions.ts';
import type { Kind, MemoryRow, Rows, SummaryRow } from './tables.ts';

export const MAX_RECORD_CHARACTERS = 500_000;
export const MAX_ID_CHARACTERS = 1000;
/** The start of the year 10000, where ISO dates change their shape. */
const END_OF_TIME = 253_402_300_800_000;

/** A memory or summary in the format of a line in a Neo.mjs backup, without its vector. */
export interface StoredRecord {
  id: string;
  metadata: { sessionId: string; timestamp: number; [key: string]: unknown };
  document: string;
}

export interface RowContext {
  /** Absolute paths under this folder are mentioned as relative ones. */
  worktree: string;
  sequence: number;
}

const text = z
  .string()
  .nullish()
  .transform((value) => value ?? '');
const name = z.string().min(1).max(MAX_ID_CHARACTERS);
const isoTime = z.union([z.iso.datetime({ offset: true, local: true }), z.iso.date()]);
const timestamp = z.preprocess(
  (value) => {
    if (typeof value !== 'string') return value;
    if (/^\d+$/.test(value)) return Number(value);
    // Date.parse would read a time without a zone differently on each machine.
    const iso = isoTime.safeParse(value.replace(' ', 'T').replace(/([+-]\d\d)(\d\d)$/, '$1:$2')).data;
    return iso ? Date.parse(/T[\d:.]+$/.test(iso) ? `${iso}Z` : iso) : value;
  },
  z
    .number({ error: ({ input }) => `expected epoch milliseconds or an ISO 8601 time, not ${shown(input)}` })
    .min(0)
    .lt(END_OF_TIME),
);

const memorySchema = z.object({
  id: name,
  document: text,
  metadata: z.looseObject({ sessionId: name, timestamp, prompt: text, thought: text, response: text }),
});
const summarySchema = z.object({
  id: name,
  document: z.string().min(1),
  metadata: z.looseObject({
    sessionId: name,
    timestamp,
    title: text,
    category: text,
    memoryCount: z.coerce.number().min(0).default(0),
  }),
});

const LABELS = ['User Prompt: ', '\nAgent Thought: ', '\nAgent Response: '] as const;

const FORMATS: {
  [Name in Kind]: {
    read(record: unknown, context: RowContext): Rows[Name];
    write(row: Rows[Name]): StoredRecord;
  };
} = {
  memories: { read: memoryRow, write: memoryRecord },
  summaries: { read: summaryRow, write: summaryRecord },
};

/**
 * Validates and converts every record that enters the store. Throws a ToolError that names the bad
 * field.
 */
export function toRow<Name extends Kind>(kind: Name, record: unknown, context: RowContext): Rows[Name] {
  if (isTooDeep(record)) throw invalid('it is nested too deeply');
  return FORMATS[kind].read(record, context);
}

export function toRecord<Name extends Kind>(kind: Name, row: Rows[Name]): StoredRecord {
  return FORMATS[kind].write(row);
}

export function extraOf(row: { extra: string }): Record<string, unknown> {
  return JSON.parse(row.extra) as Record<string, unknown>;
}

function memoryRow(record: unknown, { worktree, sequence }: RowContext): MemoryRow {
  const { id, document, metadata } = parse(memorySchema, record);
  const { sessionId, timestamp, prompt, thought, response, ...extra } = metadata;
  const texts = prompt || thought || response ? { prompt, thought, response } : textsOf(document);
  const whole = Object.values(texts).join('\n');
  if (!whole.trim()) throw invalid('prompt, thought and response are all empty');
  return { id, sessionId, timestamp, sequence, ...texts, ...derived(whole, extra, worktree) };
}

function summaryRow(record: unknown, { worktree }: RowContext): SummaryRow {
  const { id, document: summary, metadata } = parse(summarySchema, record);
  const { sessionId, timestamp, title, category, memoryCount, ...extra } = metadata;
  const whole = [title, summary, typeof extra.technologies === 'string' ? extra.technologies : ''].join('\n');
  const fields = { id, sessionId, timestamp, title, summary, category: category || 'other', memoryCount };
  return { ...fields, ...derived(whole, extra, worktree) };
}

function memoryRecord(row: MemoryRow): StoredRecord {
  const { id, sessionId, timestamp, prompt, thought, response } = row;
  return {
    id,
    metadata: { prompt, thought, response, sessionId, timestamp, ...extraOf(row) },
    document: [prompt, thought, response].map((part, index) => `${LABELS[index]}${part}`).join(''),
  };
}

function summaryRecord(row: SummaryRow): StoredRecord {
  const { id, sessionId, timestamp, memoryCount, title, category, summary } = row;
  return {
    id,
    metadata: { sessionId, timestamp, memoryCount, title, category, ...extraOf(row) },
    document: summary,
  };
}

function textsOf(document: string): Pick<MemoryRow, 'prompt' | 'thought' | 'response'> {
  const [promptLabel, thoughtLabel, responseLabel] = LABELS;
  const thoughtAt = document.startsWith(promptLabel) ? document.indexOf(thoughtLabel) : -1;
  const responseAt = thoughtAt < 0 ? -1 : document.indexOf(responseLabel, thoughtAt);
  if (responseAt < 0) return { prompt: '', thought: '', response: document };
  return {
    prompt: document.slice(promptLabel.length, thoughtAt),
    thought: document.slice(thoughtAt + thoughtLabel.length, responseAt),
    response: document.slice(responseAt + responseLabel.length),
  };
}

function derived(whole: string, metadata: object, worktree: string) {
  const extra = JSON.stringify(metadata);
  requireRoom(Math.max(whole.length - 2, extra.length));
  return { extra, terms: searchTerms(whole), mentions: mentionsIn(whole, worktree).join('\n') };
}

export function requireRoom(characters: number): void {
  if (characters <= MAX_RECORD_CHARACTERS) return;
  throw new ToolError(
    'TOO_LARGE',
    `The text has ${characters} characters, and the limit is ${MAX_RECORD_CHARACTERS}.`,
    'Split it, or keep only what is worth remembering.',
  );
}

function parse<Value>(schema: z.ZodType<Value>, record: unknown): Value {
  const parsed = schema.safeParse(record);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    ({ path, message }) => `${path.join('.') || 'the record'}: ${message.replace('Invalid input: ', '')}`,
  );
  throw invalid(problems.join('; '));
}

function invalid(problem: string): ToolError {
  return new ToolError('INVALID_ARGUMENT', `${problem}.`, 'Correct it and call again. Nothing was changed.');
}

function shown(value: unknown): string {
  return value === undefined ? 'nothing' : clip(JSON.stringify(value), 60);
}
