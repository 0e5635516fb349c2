import { parentPort, Worker } from 'node:worker_threads';
import { messageOf } from '../errors.ts';
import { builtFile } from '../package.ts';
import { type Failure, ToolError } from '../tool-error.ts';

type Functions = Record<string, (...args: never[]) => unknown>;

interface Question {
  id: number;
  name: string;
  args: never[];
}

interface Answer {
  id: number;
  result?: unknown;
  failure?: Failure;
}

const TIMEOUT_MS = 60_000;
const IDLE_MS = 300_000;

/** The worker's half: runs these functions for a `WorkerCalls`. */
export function answerCalls(functions: Functions): void {
  const answer = async ({ id, name, args }: Question): Promise<Answer> => {
    try {
      return { id, result: await functions[name]?.(...args) };
    } catch (error) {
      return { id, failure: ToolError.from(error).toJSON() };
    }
  };
  parentPort?.on('message', (question: Question) => {
    void answer(question).then((reply) => parentPort?.postMessage(reply));
  });
}

/** The host's half. The worker starts with the first call and ends when idle, so it may hold only caches. */
export class WorkerCalls<Api extends Functions> {
  readonly #file: string;
  readonly #waiting = new Map<number, (answer: Omit<Answer, 'id'>) => void>();
  #worker?: Worker;
  #idle?: NodeJS.Timeout;
  #lastId = 0;

  constructor(file: string) {
    this.#file = file;
  }

  async call<Name extends keyof Api & string>(
    name: Name,
    ...args: Parameters<Api[Name]>
  ): Promise<Awaited<ReturnType<Api[Name]>>> {
    const id = ++this.#lastId;
    clearTimeout(this.#idle);
    (this.#worker ??= this.#start()).postMessage({ id, name, args });
    const timer = setTimeout(() => void this.#end(`it took over ${TIMEOUT_MS / 1000} s`), TIMEOUT_MS);
    const { result, failure } = await new Promise<Omit<Answer, 'id'>>((settle) =>
      this.#waiting.set(id, settle),
    );
    clearTimeout(timer);
    this.#waiting.delete(id);
    clearTimeout(this.#idle);
    if (this.#waiting.size === 0) this.#idle = setTimeout(() => void this.close(), IDLE_MS).unref();
    if (failure) throw ToolError.fromJSON(failure);
    return result as Awaited<ReturnType<Api[Name]>>;
  }

  close(): Promise<void> {
    return this.#end('Sightline is stopping');
  }

  #start(): Worker {
    const worker = new Worker(builtFile(this.#file));
    worker.on('message', (answer: Answer) => this.#waiting.get(answer.id)?.(answer));
    worker.on('error', (error) => void this.#end(messageOf(error)));
    worker.unref();
    return worker;
  }

  async #end(cause: string): Promise<void> {
    const worker = this.#worker;
    this.#worker = undefined;
    const error = new ToolError('UNAVAILABLE', `${this.#file} was ended: ${cause}.`, 'Call again.');
    for (const settle of this.#waiting.values()) settle({ failure: error.toJSON() });
    await worker?.terminate();
  }
}
