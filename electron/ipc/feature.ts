import type { EventEmitter } from 'node:events';
import type { BrowserWindow } from 'electron';
import type { Host } from '../../services/host/host.ts';

/** Short enough to look instant, and long enough that a burst of changes is drawn once. */
const COALESCE_MS = 50;

export interface WindowContext {
  host: Host;
  /** Lives as long as the host: closing it only hides it. */
  window: BrowserWindow;
}

/**
 * Starts sending values to the window, and returns a function that stops. A feed runs only while a
 * view uses it.
 */
export type Feed<Value> = (send: (value: Value) => void) => () => void;

/** What one feature offers the window. Results and feed values travel as JSON. */
export interface Feature {
  methods?: Record<string, (...args: never[]) => unknown>;
  feeds?: Record<string, Feed<unknown>>;
}

type Source = [emitter: Pick<EventEmitter, 'on' | 'off'>, ...events: string[]];

/** Creates a feed that sends `read()` at once, and again after any of the events. */
export function live<Value>(read: () => Value, ...sources: Source[]): Feed<Value> {
  return (send) => {
    let timer: NodeJS.Timeout | undefined;
    const update = (): void => {
      timer = undefined;
      send(read());
    };
    const schedule = (): void => void (timer ??= setTimeout(update, COALESCE_MS));
    const each = (action: 'on' | 'off'): void => {
      for (const [emitter, ...events] of sources)
        for (const event of events) emitter[action](event, schedule);
    };
    each('on');
    update();
    return () => {
      clearTimeout(timer);
      each('off');
    };
  };
}
