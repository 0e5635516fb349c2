import { EventEmitter } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import type { ProtocolMapping } from 'devtools-protocol/types/protocol-mapping.js';
import type { Tracer } from '../../../../client/tracing/tracer.ts';
import type { TraceEvent } from '../../../../client/tracing/types.ts';
import { tryParseJson } from '../../../base/json/json.ts';
import type { Cdp } from '../cdp.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import type { Page } from '../page/page.ts';
import { AttachedDebugger } from './attached-debugger.ts';
import { parseTraceEvent } from './page-reports.ts';
import type { PageScript, Scripts, TracingWorker } from './scripts.ts';

const BINDING = '__sightlineTrace';

type BreakpointCommand =
  `Debugger.set${'BreakpointByUrl' | 'BreakpointOnFunctionCall' | 'InstrumentationBreakpoint'}`;
type TracerMethod = 'begin' | 'finish' | 'inputCount' | 'takeCounts';

export async function callTracer<Method extends TracerMethod>(
  frame: Frame,
  method: Method,
  ...args: Parameters<Tracer[Method]>
): Promise<Awaited<ReturnType<Tracer[Method]>> | undefined> {
  const expression = `__sightlineTracer.${method}(...${JSON.stringify(args)})`;
  const answer = await frame
    .evaluate({ expression, awaitPromise: true, returnByValue: true })
    .catch(unlessGone);
  return answer?.value as Awaited<ReturnType<Tracer[Method]>> | undefined;
}

/** One action's use of the debugger of one renderer process. It resumes each pause at once. */
export class DebugSession extends EventEmitter<{
  event: [TraceEvent, from: Frame | undefined];
  exception: [Protocol.Debugger.PausedEvent];
}> {
  readonly cdp: Cdp;
  readonly scripts: Scripts;
  readonly #page: Page;
  readonly #debugger: AttachedDebugger;
  readonly #breakpoints = new Set<Promise<string | undefined>>();
  readonly #listen: (toggle: 'on' | 'off') => void;
  /** Runs while the page waits at the start of a new script. */
  beforeScript?: (script: PageScript) => Promise<void>;
  #isClosed = false;
  pauseCount = 0;
  /** Resolves when the latest pause has ended. */
  resumed: Promise<unknown> = Promise.resolve();

  constructor(page: Page, cdp: Cdp, worker: TracingWorker) {
    super();
    this.#page = page;
    this.cdp = cdp;
    this.#debugger = AttachedDebugger.of(page, cdp, worker);
    this.scripts = this.#debugger.scripts;
    const onPause = (event: Protocol.Debugger.PausedEvent): void => {
      this.pauseCount++;
      this.resumed = this.#handlePause(event).catch(() => undefined);
    };
    const onBinding = ({ name, payload, executionContextId }: Protocol.Runtime.BindingCalledEvent): void => {
      const event = name === BINDING ? parseTraceEvent(tryParseJson(payload)) : undefined;
      if (event)
        this.emit(
          'event',
          event,
          this.frames.find(({ contextId }) => contextId === executionContextId),
        );
    };
    this.#listen = (toggle) =>
      void cdp[toggle]('Debugger.paused', onPause)[toggle]('Runtime.bindingCalled', onBinding);
    this.#listen('on');
  }

  get frames(): Frame[] {
    return this.#page.frames.list().filter(({ cdp }) => cdp === this.cdp);
  }

  async open(): Promise<void> {
    await Promise.all([this.#debugger.activate(), this.cdp.send('Runtime.addBinding', { name: BINDING })]);
  }

  /** Resolves to the breakpoint's id, or to undefined if V8 refused it. It is removed when the session closes. */
  setBreakpoint<Method extends BreakpointCommand>(
    method: Method,
    ...params: ProtocolMapping.Commands[Method]['paramsType']
  ): Promise<string | undefined> {
    if (this.#isClosed) return Promise.resolve(undefined);
    const setting = this.cdp.send(method, ...params).then(
      ({ breakpointId }) => breakpointId,
      () => undefined,
    );
    this.#breakpoints.add(setting);
    return setting;
  }

  removeBreakpoint(breakpointId: string | undefined): void {
    if (breakpointId) this.cdp.post('Debugger.removeBreakpoint', { breakpointId });
  }

  close(): void {
    this.#isClosed = true;
    this.#listen('off');
    for (const setting of this.#breakpoints) void setting.then((id) => this.removeBreakpoint(id));
    this.cdp.post('Runtime.removeBinding', { name: BINDING });
    this.#debugger.release();
  }

  async #handlePause(event: Protocol.Debugger.PausedEvent): Promise<void> {
    try {
      if (event.reason === 'exception' || event.reason === 'promiseRejection') this.emit('exception', event);
      const scriptId =
        event.reason === 'instrumentation' && (event.data as { scriptId?: string } | undefined)?.scriptId;
      const script = scriptId ? this.scripts.withId(scriptId) : undefined;
      if (script) await this.beforeScript?.(script);
    } finally {
      await this.cdp.send('Debugger.resume', {});
    }
  }
}
