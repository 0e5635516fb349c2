import { setMaxListeners } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { inSlices, nextSlice } from '../../base/async/slices.ts';
import { messageOf } from '../../base/errors.ts';
import { parseJson } from '../../base/json/json-parser.ts';
import { stringifyJson } from '../../base/json/json-writer.ts';
import { isTooDeep, MAX_JSON_DEPTH } from '../../base/json/json.ts';
import { clip, plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Args, Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { FromWorker, Outcome, ToWorker } from './protocol.ts';
import { startClock } from './script-clock.ts';

/** How long an interrupted script gets to report its line. A script inside a native call cannot. */
const INTERRUPT_GRACE_MS = 150;
const LOGS_IN_FAILURE = 10;
const CALLS_PER_TURN = 16;

type Script = Args<'host', 'run_script'>;
type Message<Type> = Extract<FromWorker, { type: Type }>;
type End = Omit<Message<'end'>, 'type'>;

/** The host's side of one script: serves its calls, keeps its logs, and ends it when its time is up. */
export class ScriptRun {
  readonly #worker: Worker;
  readonly #script: Script;
  readonly #call: Call;
  readonly #ended = new AbortController();
  readonly #logs: string[] = [];
  readonly #unanswered = new Map<number, string>();
  #succeededCalls = 0;
  #callsThisTurn = 0;
  #queuedCalls = 0;
  #wasInterrupted = false;
  workerIsReusable = false;

  constructor(worker: Worker, script: Script, call: Call) {
    this.#worker = worker;
    this.#script = script;
    this.#call = call;
    setMaxListeners(0, this.#ended.signal);
  }

  async result(isHeld: () => boolean): Promise<Result<'host', 'run_script'>> {
    const { outcome, line, droppedLogs, reusable } = await this.#runToEnd(isHeld);
    this.workerIsReusable = reusable;
    if (droppedLogs > 0)
      this.#logs.push(`[sightline] ${plural(droppedLogs, 'more line')} went past the log's limit.`);
    if (this.#unanswered.size > 0) {
      const tools = [...new Set(this.#unanswered.values())].join(', ');
      this.#logs.push(`[sightline] The script ended before ${tools} did. That may or may not have run.`);
    }
    if ('failure' in outcome) {
      const { code, error, hint } = outcome.failure;
      // After an interrupt, only the line of the script's last call is known.
      const place = this.#quote(line, this.#wasInterrupted ? 'at or after' : 'at');
      throw new ToolError(code, error + place, hint + this.#recap());
    }
    const { result = null } = (await inSlices(parseJson(outcome.json))) as { result?: unknown };
    if (isTooDeep(result)) {
      throw new ToolError(
        'TOO_LARGE',
        `The result nests deeper than ${MAX_JSON_DEPTH} levels.`,
        'Flatten it.',
      );
    }
    return { result, logs: this.#logs };
  }

  #runToEnd(isHeld: () => boolean): Promise<End> {
    const worker = this.#worker;
    const { code, timeoutMs } = this.#script;
    const { signal } = this.#call;
    const stop = new Int32Array(new SharedArrayBuffer(4));

    return new Promise((resolve) => {
      let grace: NodeJS.Timeout | undefined;
      const end = (ending: End): void => {
        stopClock();
        clearTimeout(grace);
        worker.off('message', onMessage).off('error', onError);
        signal.removeEventListener('abort', onAbort);
        this.#ended.abort();
        resolve(ending);
      };
      const fail = (error: ToolError, line?: number): void =>
        end({ outcome: { failure: error.toJSON() }, line, droppedLogs: 0, reusable: false });
      const onAbort = (): void => fail(ToolError.from(signal.reason));
      const onError = (error: unknown): void =>
        fail(
          new ToolError('SCRIPT_ERROR', `The script broke its sandbox: ${messageOf(error)}`, 'Simplify it.'),
        );
      const onMessage = (message: FromWorker): void => {
        if (message.type === 'log') this.#logs.push(message.line);
        else if (message.type === 'call' && !grace) void this.#serve(message);
        else if (message.type === 'end' && grace) fail(timedOut(timeoutMs), message.line);
        else if (message.type === 'end') end(message);
      };
      const onSpent = (): void => {
        this.#wasInterrupted = true;
        Atomics.store(stop, 0, 1);
        grace = setTimeout(() => fail(timedOut(timeoutMs)), INTERRUPT_GRACE_MS);
      };
      const stopClock = startClock(worker, { timeoutMs, isHeld, onSpent });

      worker.on('message', onMessage).on('error', onError);
      signal.addEventListener('abort', onAbort);
      if (signal.aborted) onAbort();
      else this.#post({ type: 'run', code, stop });
    });
  }

  async #serve({ id, set, tool, argsJson }: Message<'call'>): Promise<void> {
    const { signal } = this.#ended;
    let outcome: Outcome;
    this.#unanswered.set(id, tool);
    try {
      await this.#awaitTurn();
      signal.throwIfAborted();
      // Tool lookup ignores a prefix such as `server__`, so that form is refused too.
      if (/(^|__)run_script$/.test(tool)) {
        throw new ToolError('UNSUPPORTED', 'A script cannot start another.', 'Put that code in a function.');
      }
      const args = await inSlices(parseJson(argsJson));
      outcome = { json: await inSlices(stringifyJson(await this.#call.invoke(tool, args, { set, signal }))) };
      this.#succeededCalls++;
    } catch (error) {
      outcome = { failure: ToolError.from(error).toJSON() };
    }
    if (signal.aborted) return;
    this.#unanswered.delete(id);
    this.#post({ type: 'answer', id, outcome });
  }

  /**
   * Lets the first few calls of a burst start at once, and the rest in order, one per turn of the
   * event loop.
   */
  async #awaitTurn(): Promise<void> {
    if (this.#callsThisTurn++ === 0) setImmediate(() => (this.#callsThisTurn = 0));
    if (this.#queuedCalls === 0 && this.#callsThisTurn <= CALLS_PER_TURN) return;
    this.#queuedCalls++;
    await nextSlice();
    this.#queuedCalls--;
  }

  #post(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #quote(line: number | undefined, relation: string): string {
    if (line === undefined) return '';
    const lines = this.#script.code.split('\n');
    // The parser reports an unclosed bracket on the line after the script's last.
    const number = Math.min(line, lines.length);
    return `\n  ${relation} line ${number}: ${clip(lines[number - 1]?.trim() ?? '', 160)}`;
  }

  /**
   * Summarizes what a failed script had already done, because running it again would repeat that.
   */
  #recap(): string {
    const calls =
      this.#succeededCalls > 0
        ? ` ${plural(this.#succeededCalls, 'call')} had succeeded, and nothing is rolled back.`
        : '';
    const logs = this.#logs.slice(-LOGS_IN_FAILURE).map((line) => clip(line, 300));
    return calls + (logs.length > 0 ? `\nIts last logs:\n${logs.join('\n')}` : '');
  }
}

function timedOut(timeoutMs: number): ToolError {
  return new ToolError(
    'TIMEOUT',
    `The script timed out after ${timeoutMs} ms.`,
    'Look for an endless loop, or pass a larger timeoutMs.',
  );
}
