import type { ConsoleLevel } from '../../../client/protocol.ts';
import type { JournalEntry } from '../../core/journal/entry.ts';

export interface PageConsoleLine {
  kind: 'console';
  at: number;
  app: string;
  sessionId: string;
  level: ConsoleLevel;
  message: string;
  stack?: string;
  callStack?: string;
  /** These two are missing from the lines of earlier versions. */
  tab?: string;
  agent?: string;
}

export interface PageRequest {
  kind: 'request';
  at: number;
  pageId: string;
  agent?: string;
  method: string;
  url: string;
  /** Absent for a request that failed. */
  status?: number;
}

export type PageEvent = PageConsoleLine | PageRequest;

/** An action's effects are its call's `result`. */
export type TimelineEntry = PageEvent | ({ kind: 'call'; at: number } & JournalEntry);

export interface TimelineFilter {
  kinds?: TimelineEntry['kind'][];
  agent?: string;
  /** Found in any field, in any case. */
  text?: string;
  failuresOnly?: boolean;
}

export function matches(entry: TimelineEntry, { kinds, agent, text, failuresOnly }: TimelineFilter): boolean {
  return (
    (!kinds || kinds.includes(entry.kind)) &&
    (agent === undefined || entry.agent === agent) &&
    (!failuresOnly || isFailure(entry)) &&
    (!text || mentions(entry, text.toLowerCase()))
  );
}

function isFailure(entry: TimelineEntry): boolean {
  if (entry.kind === 'call') return entry.outcome !== 'ok';
  return entry.kind === 'console' ? entry.level === 'error' : (entry.status ?? 400) >= 400;
}

function mentions(value: unknown, text: string): boolean {
  if (typeof value !== 'object') return typeof value === 'string' && value.toLowerCase().includes(text);
  return value !== null && Object.values(value).some((member) => mentions(member, text));
}
