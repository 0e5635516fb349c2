// Collects the errors that are thrown during a trace, and finds where the app threw and caught each.
import type { Protocol } from 'devtools-protocol';
import { clip } from '../../../base/text/text.ts';
import type { DebugSession } from './debug-session.ts';
import { formatLocation, type StackFrame } from './scripts.ts';

/** Each error pauses the page for some milliseconds, so one that throws in a loop is followed no further. */
const MAX_PAUSES = 60;
const MAX_ERRORS = 20;
const MAX_FRAMES = 40;
const MAX_MESSAGE_LENGTH = 300;
const AWAITING_FRAME = /^ {0,8}at async (?:\S{1,200} \()?(\S{1,2000}):(\d+):(\d+)\)?$/gm;

export interface CaughtError {
  message: string;
  /** The line of the app that threw it, or that called the library or the browser that did. */
  at: string;
  caughtAt?: string;
  count?: number;
}

export class CaughtErrors {
  readonly #session: DebugSession;
  readonly #thrown = new Map<string, { message: string; frames: StackFrame[]; count: number }>();
  #pauses = 0;
  isIncomplete = false;

  constructor(session: DebugSession) {
    this.#session = session;
    session.on('exception', (event) => this.#notePause(event));
    session.on('event', (event) => event.type === 'failure' && this.#add(event.message, event.frames));
  }

  async start(): Promise<void> {
    await this.#session.cdp.send('Debugger.setPauseOnExceptions', { state: 'all' });
  }

  /** `reported` are the messages that reached the console, whose errors were therefore not swallowed. */
  async report(reported: string[]): Promise<CaughtError[]> {
    const found = new Map<string, CaughtError>();
    for (const { message, frames, count } of this.#thrown.values()) {
      const gist = oneLine(message.replace(/^\w*(Error|Exception): /, '')).slice(0, 60);
      if (reported.some((line) => oneLine(line).includes(gist))) continue;
      const places = await this.#placesOf(frames);
      // An error that is thrown again on its way up is told once, with the place where it began.
      const first = found.get(message);
      if (places && first && first.at !== places.at && !first.caughtAt) first.caughtAt = places.caughtAt;
      else if (places && !first)
        found.set(message, { message, ...places, count: count > 1 ? count : undefined });
    }
    return [...found.values()];
  }

  async #placesOf(frames: StackFrame[]): Promise<Pick<CaughtError, 'at' | 'caughtAt'> | undefined> {
    const { scripts } = this.#session;
    const locations = await scripts.locate(frames);
    const first = locations.findIndex(Boolean);
    const thrower = locations[first];
    if (!thrower) return undefined;
    const ownFrames = frames.filter((_, index) => locations[index]);
    const catcher = await scripts.worker.call('findCatcher', await scripts.prepare(ownFrames));
    if (first > 0) {
      // A library threw it. That is the library's own business, unless it got through to a `catch` of the app.
      const inLibrary =
        catcher && (await scripts.worker.call('findCatcher', await scripts.prepare(frames.slice(0, first))));
      if (!catcher || inLibrary) return undefined;
    }
    return { at: formatLocation(thrower), caughtAt: catcher && formatLocation(catcher) };
  }

  #notePause({ data, callFrames }: Protocol.Debugger.PausedEvent): void {
    if (++this.#pauses === MAX_PAUSES) {
      this.isIncomplete = true;
      this.#session.cdp.post('Debugger.setPauseOnExceptions', { state: 'none' });
    }
    const { subtype, description, value } = (data ?? {}) as {
      subtype?: string;
      description?: string;
      value?: unknown;
    };
    // React's Suspense throws promises on purpose.
    if (subtype === 'promise') return;
    const text = (description ?? String(value)).slice(0, 20_000);
    const running = callFrames
      .slice(0, MAX_FRAMES)
      .map(({ location: { scriptId, lineNumber, columnNumber = 0 } }) => ({
        scriptId,
        url: '',
        line: lineNumber + 1,
        column: columnNumber + 1,
      }));
    // Only the error's own stack has the async functions that are waiting for this one.
    const awaiting = [...text.matchAll(AWAITING_FRAME)].map(([, url = '', line, column]) => ({
      url,
      line: Number(line),
      column: Number(column),
    }));
    this.#add(text.split(/\n {4}at /, 1)[0] ?? text, [...running, ...awaiting]);
  }

  #add(text: string, allFrames: StackFrame[]): void {
    const { scripts } = this.#session;
    const frames = allFrames.filter((frame) => scripts.scriptOf(frame));
    const first = frames.find((frame) => !scripts.scriptOf(frame)?.isLibrary);
    if (!first) return;
    const message = clip(oneLine(text), MAX_MESSAGE_LENGTH);
    const key = JSON.stringify([message, first]);
    const known = this.#thrown.get(key);
    if (known) known.count++;
    else if (this.#thrown.size < MAX_ERRORS) this.#thrown.set(key, { message, frames, count: 1 });
    else this.isIncomplete = true;
  }
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();
