import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import { messageOf } from '../../base/errors.ts';
import { builtFile } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../../core/agents/agent.ts';

const MAX_SCRIPTS = 32;
const MAX_SCRIPTS_PER_AGENT = 16;
const KEPT_IDLE = 2;
/**
 * Starting a thread costs far more than running most scripts, so spare workers are kept this long.
 */
const SPARE_MS = 10_000;
const START_TIMEOUT_MS = 30_000;

/** Gives each script a thread of its own, so that ending one never touches another. */
export class WorkerPool {
  readonly #log: Logger;
  readonly #busy = new Map<Worker, Agent>();
  /** The idle workers, most recently used last, each with the timer that ends it. */
  readonly #idle = new Map<Worker, NodeJS.Timeout>();

  constructor(log: Logger) {
    this.#log = log;
  }

  async take(agent: Agent): Promise<Worker> {
    const own = [...this.#busy.values()].filter((owner) => owner === agent).length;
    if (own >= MAX_SCRIPTS_PER_AGENT || this.#busy.size >= MAX_SCRIPTS) {
      throw new ToolError(
        'TOO_LARGE',
        `Too many scripts are running: ${MAX_SCRIPTS_PER_AGENT} may for each agent, and ${MAX_SCRIPTS} in all.`,
        'Wait for one to end, or do the work in one script with Promise.all.',
      );
    }
    const idle = [...this.#idle.keys()].at(-1);
    const worker = idle ?? this.#start();
    this.#busy.set(worker, agent);
    if (this.#leaveIdle(worker)) return worker;
    try {
      await once(worker, 'message', { signal: AbortSignal.timeout(START_TIMEOUT_MS) });
      return worker;
    } catch (error) {
      this.release(worker, false);
      throw new ToolError('UNAVAILABLE', `The sandbox did not start: ${messageOf(error)}`, 'Call again.', {
        cause: error,
      });
    }
  }

  release(worker: Worker, reusable: boolean): void {
    const retire = (): void => {
      if (this.#idle.size > KEPT_IDLE && this.#leaveIdle(worker)) void worker.terminate();
    };
    if (this.#busy.delete(worker) && reusable) this.#idle.set(worker, setTimeout(retire, SPARE_MS).unref());
    else void worker.terminate();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#busy.keys(), ...this.#idle.keys()].map((worker) => worker.terminate()));
  }

  #leaveIdle(worker: Worker): boolean {
    clearTimeout(this.#idle.get(worker));
    return this.#idle.delete(worker);
  }

  #start(): Worker {
    const worker = new Worker(builtFile('script.worker.js'), {
      env: {},
      execArgv: [],
      resourceLimits: { stackSizeMb: 16, maxOldGenerationSizeMb: 512 },
    });
    worker.on('error', (error) => {
      this.#leaveIdle(worker);
      this.#log.error({ err: error }, "A script's worker failed");
    });
    return worker;
  }
}
