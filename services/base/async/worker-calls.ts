import { parentPort, Worker } from 'node:worker_threads';
import { type BirpcReturn, createBirpc } from 'birpc';
import pTimeout from 'p-timeout';
import { messageOf } from '../errors.ts';
import { builtFile } from '../package.ts';
import { type Failure, ToolError } from '../tool-error.ts';

type Functions = Record<string, (...args: never[]) => unknown>;

/** A ToolError would lose its code and hint when cloned between threads, so it travels as a `Failure`. */
type Outcome = { result: unknown } | { failure: Failure };

interface WorkerSide {
  run(name: string, args: never[]): Promise<Outcome>;
}

interface Connection {
  worker: Worker;
  rpc: BirpcReturn<WorkerSide>;
}

const TIMEOUT_MS = 60_000;
const IDLE_MS = 300_000;

/** Called in a worker thread, to offer these functions to the `WorkerCalls` that started it. */
export function answerCalls(functions: Functions): void {
  const run: WorkerSide['run'] = async (name, args) => {
    try {
      return { result: await functions[name]?.(...args) };
    } catch (error) {
      return { failure: ToolError.from(error).toJSON() };
    }
  };
  createBirpc<object, WorkerSide>(
    { run },
    {
      post: (message) => parentPort?.postMessage(message),
      on: (receive) => void parentPort?.on('message', receive),
    },
  );
}

/**
 * Calls the functions that a worker thread offers with `answerCalls`. The worker starts with the first call and
 * is ended when it is idle or stuck, so it must hold nothing but caches.
 */
export class WorkerCalls<Api extends Functions> {
  readonly #file: string;
  #connection?: Connection;
  #idle?: NodeJS.Timeout;
  #runningCalls = 0;

  constructor(file: string) {
    this.#file = file;
  }

  async call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const connection = (this.#connection ??= this.#start());
    clearTimeout(this.#idle);
    this.#runningCalls++;
    try {
      const answer = connection.rpc.run(name, args);
      const outcome = await pTimeout(answer, {
        milliseconds: TIMEOUT_MS,
        // Ending the worker rejects this call and all that wait behind it.
        fallback: () => {
          void this.#end(connection, `it took over ${TIMEOUT_MS / 1000} s`);
          return answer;
        },
      });
      if ('failure' in outcome) throw ToolError.fromJSON(outcome.failure);
      return outcome.result as Awaited<ReturnType<Api[Name]>>;
    } finally {
      if (--this.#runningCalls === 0) this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    }
  }

  async close(): Promise<void> {
    if (this.#connection) await this.#end(this.#connection, 'Sightline is stopping');
  }

  #start(): Connection {
    const worker = new Worker(builtFile(this.#file));
    const rpc = createBirpc<WorkerSide>(
      {},
      {
        post: (message) => worker.postMessage(message),
        on: (receive) => void worker.on('message', receive),
        // birpc's own timer would let the process exit during a call, since the worker does not hold it either.
        timeout: -1,
      },
    );
    const connection = { worker, rpc };
    worker.on('error', (error) => void this.#end(connection, messageOf(error)));
    worker.unref();
    return connection;
  }

  async #end(connection: Connection, cause: string): Promise<void> {
    if (this.#connection === connection) this.#connection = undefined;
    connection.rpc.$close(new ToolError('UNAVAILABLE', `${this.#file} was ended: ${cause}.`, 'Call again.'));
    await connection.worker.terminate();
  }
}
