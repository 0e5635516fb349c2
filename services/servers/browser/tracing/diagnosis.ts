import type { Call } from '../../../core/pipeline/call.ts';
import type { Effects } from '../effects-reply.ts';
import type { PageLine } from '../page/console.ts';
import type { Frame } from '../page/frames.ts';
import type { Page } from '../page/page.ts';
import { callTracer, DebugSession } from './debug-session.ts';
import { paceInput } from './input-pacer.ts';
import { Probe, type ProbeArgument } from './probe.ts';
import type { TracingWorker } from './scripts.ts';
import { TraceRecorder } from './trace-recorder.ts';
import { traceReply } from './trace-reply.ts';

const MAX_REPORTED_ERRORS = 200;

export interface Questions {
  trace?: boolean;
  probes?: ProbeArgument[];
}

export type Findings = Pick<Effects, 'trace' | 'probes'>;

/** The trace and the probes of one action, across the processes that hold a page's frames. */
export class Diagnosis {
  readonly #page: Page;
  readonly #detail: Call['detail'];
  readonly #sessions: DebugSession[];
  readonly #recorders: TraceRecorder[];
  readonly #probes: Probe[];
  readonly #firstDocument?: Frame;
  readonly #reportedErrors: string[] = [];
  readonly #stopPacing: () => void;

  constructor(page: Page, worker: TracingWorker, { trace, probes = [] }: Questions, detail: Call['detail']) {
    this.#page = page;
    page.on('error_line', this.#noteError);
    this.#detail = detail;
    this.#firstDocument = page.frames.main;
    const processes = new Set([page.cdp, ...page.frames.list().map(({ cdp }) => cdp)]);
    this.#sessions = [...processes].map((cdp) => new DebugSession(page, cdp, worker));
    this.#recorders = trace ? this.#sessions.map((session) => new TraceRecorder(page, session)) : [];
    this.#probes = probes.map((probe) => new Probe(probe, detail));
    this.#stopPacing = paceInput(page, this.#sessions);
  }

  /** `expectsLoad` is for a navigation, which may bring newer scripts than those that the page has now. */
  async start(expectsLoad: boolean): Promise<void> {
    await Promise.all(this.#sessions.map((session) => session.open()));
    if (this.#recorders.length > 0) await Promise.all(this.#recorders.map((recorder) => recorder.start()));
    else await Promise.all(this.#page.frames.list().map((frame) => callTracer(frame, 'begin', false)));

    for (const session of this.#sessions) {
      for (const probe of this.#probes) {
        probe.follow(session);
        await probe.place(session, session.scripts.list());
      }
    }
    const awaited = this.#probes.filter(({ isLoaded }) => expectsLoad || !isLoaded);
    for (const session of awaited.length > 0 ? this.#sessions : []) {
      session.beforeScript = async (script) => {
        for (const probe of awaited) await probe.place(session, [script]);
      };
      await session.setBreakpoint('Debugger.setInstrumentationBreakpoint', {
        instrumentation: 'beforeScriptExecution',
      });
    }
  }

  async report(): Promise<Findings> {
    const { frames, link } = this.#page;
    const recordings = await Promise.all(
      this.#recorders.map((recorder) => recorder.report(this.#reportedErrors)),
    );
    const probes = [];
    for (const probe of this.#probes) probes.push(await probe.report(frames.list()));
    const notes = [
      frames.main !== this.#firstDocument && 'A new document loaded, so the trace is incomplete.',
      link.isNeo && 'This app runs in a worker, which a trace does not cover.',
    ].filter((note) => note !== false);
    return {
      probes: probes.length > 0 ? probes : undefined,
      trace: recordings.length > 0 ? traceReply(recordings, notes, this.#detail) : undefined,
    };
  }

  /** Leaves the page as it was. It waits for nothing, since the page may be unable to answer. */
  stop(): void {
    this.#stopPacing();
    this.#page.off('error_line', this.#noteError);
    for (const recorder of this.#recorders) recorder.stop();
    for (const session of this.#sessions) session.close();
    for (const { cdp, contextId } of this.#page.frames.list())
      cdp.post('Runtime.evaluate', { expression: 'void __sightlineTracer.finish()', contextId });
  }

  readonly #noteError = ({ message }: PageLine): void => {
    if (this.#reportedErrors.length < MAX_REPORTED_ERRORS) this.#reportedErrors.push(message);
  };
}
