import type { Failure } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';

export interface ConsoleEvent {
  type: 'log' | 'info' | 'warn' | 'error';
  message: string;
  stack?: string;
  timestamp: number;
  sessionId: string;
  app: string;
}

export type ActivityEvent = Result<'host', 'get_activity'>['entries'][number];

export interface ConsoleFilter {
  type?: ConsoleEvent['type'];
  sessionId?: string;
  app?: string;
}

export interface ActivityFilter {
  agent?: string;
  tool?: string;
}

/** One line of a stream. A failure is always the last line. */
export type StreamLine<Event> = { event: Event } | { failure: Failure };

/**
 * Yields the events from the moment that `ready` resolves. Leaving a loop over the stream, or
 * calling `close`, ends it.
 */
export interface EventStream<Event> extends AsyncIterableIterator<Event> {
  ready(): Promise<void>;
  close(): void;
}
