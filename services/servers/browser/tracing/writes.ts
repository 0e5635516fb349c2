// Collects the writes that the page reports, and places each in the app's source.
import type { Protocol } from 'devtools-protocol';
import type { AsyncCause, Change, PageWrite } from '../../../../client/tracing/types.ts';
import { clip } from '../../../base/text/text.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import { callTracer, type DebugSession } from './debug-session.ts';
import { formatLocation, type Scripts, type StackFrame } from './scripts.ts';

const MAX_EVENTS = 1000;
const MAX_CAUSES = 2;
const MAX_LABEL_LENGTH = 100;

export interface Write extends Change {
  at?: string;
  /** The line that called the function which wrote. */
  calledFrom?: string;
  via?: string;
  count?: number;
}

export interface PlacedWrite {
  write: Write;
  isBackground: boolean;
}

export class Writes {
  readonly #session: DebugSession;
  readonly #pageUrl: string;
  readonly #writes: PageWrite[] = [];
  dropped = 0;

  constructor(session: DebugSession, pageUrl: string) {
    this.#session = session;
    this.#pageUrl = pageUrl;
    session.on('event', (event) => {
      if (event.type === 'write' && this.#writes.length < MAX_EVENTS) this.#writes.push(event.write);
    });
  }

  /** Starts the frame's trace, and puts a breakpoint on each function that its framework sets state with. */
  async follow(frame: Frame): Promise<void> {
    const count = (await callTracer(frame, 'begin', true)) ?? 0;
    const hooks = Array.from({ length: count }, async (_, index) => {
      const objectGroup = `hook ${frame.uniqueId} ${index}`;
      try {
        const hooked = await frame.evaluate({
          expression: `__sightlineTracer.hookTarget(${index})`,
          objectGroup,
        });
        const condition = `__sightlineTracer.noteCall(${index}, arguments), false`;
        const objectId = await this.#unbound(hooked);
        // Two hooks may lead to one function, which takes one breakpoint only.
        await this.#session.setBreakpoint('Debugger.setBreakpointOnFunctionCall', { objectId, condition });
      } finally {
        frame.cdp.post('Runtime.releaseObjectGroup', { objectGroup });
      }
    });
    await Promise.all(hooks).catch(unlessGone);
  }

  async collect(frame: Frame): Promise<void> {
    const report = await callTracer(frame, 'finish');
    this.#writes.push(...(report?.writes ?? []));
    this.dropped += report?.dropped ?? 0;
  }

  report(): Promise<PlacedWrite[]> {
    const { scripts } = this.#session;
    const place = async ({
      order,
      frames,
      causes,
      isBackground,
      ...change
    }: PageWrite): Promise<PlacedWrite> => {
      const [at, calledFrom] = await appLines(scripts, frames);
      const told = (await Promise.all(causes.map((cause) => this.#describe(cause)))).filter(Boolean);
      const via =
        told.slice(0, MAX_CAUSES).join(', after ') ||
        (isBackground ? 'work that began before this action' : undefined);
      return { write: { ...change, at, calledFrom, via }, isBackground };
    };
    return Promise.all(this.#writes.toSorted((first, second) => first.order - second.order).map(place));
  }

  /** A library's own timer says nothing about the app, so it is passed over. */
  async #describe({ label, frames }: AsyncCause): Promise<string | undefined> {
    const origin = URL.parse(this.#pageUrl)?.origin;
    const short = clip(label.replace(` ${origin}/`, ' /'), MAX_LABEL_LENGTH);
    if (!frames) return `${short}, started before this action`;
    const [at] = await appLines(this.#session.scripts, frames);
    if (/^[A-Z]/.test(label)) return short;
    return at && `${short} set at ${at}`;
  }

  async #unbound({ objectId = '' }: Protocol.Runtime.RemoteObject): Promise<string> {
    const { internalProperties } = await this.#session.cdp.send('Runtime.getProperties', {
      objectId,
      ownProperties: true,
    });
    const target = internalProperties?.find(({ name }) => name === '[[TargetFunction]]')?.value;
    return target ? this.#unbound(target) : objectId;
  }
}

/** The distinct lines of the app on a stack, innermost first. */
async function appLines(scripts: Scripts, frames: StackFrame[]): Promise<string[]> {
  return [
    ...new Set(
      (await scripts.locate(frames)).flatMap((location) => (location ? formatLocation(location) : [])),
    ),
  ];
}
