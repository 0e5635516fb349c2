import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Logger } from 'pino';
import type { Agent } from '../agents/agent.ts';
import { builtFile } from '../host/package.ts';
import { ToolError } from '../pipeline/tool-error.ts';

const MAX_SCRIPTS = 32;
const MAX_SCRIPTS_PER_AGENT = 16;
const MAX_IDLE = 2;
const START_TIMEOUT_MS = 30_000;

/** Gives each script a thread of its own, so that ending one never touches another. */
export class WorkerPool {
  readonly #log: Logger;
  readonly #busy = new Map<Worker, Agent>();
  readonly #idle = new Set<Worker>();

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
    const [idle] = this.#idle;
    const worker = idle ?? this.#start();
    this.#busy.set(worker, agent);
    if (this.#idle.delete(worker)) return worker;
    try {
      await once(worker, 'message', { signal: AbortSignal.timeout(START_TIMEOUT_MS) });
      return worker;
    } catch (error) {
      this.release(worker, false);
      throw error;
    }
  }

  release(worker: Worker, reusable: boolean): void {
    if (this.#busy.delete(worker) && reusable && this.#idle.size < MAX_IDLE) this.#idle.add(worker);
    else void worker.terminate();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#busy.keys(), ...this.#idle].map((worker) => worker.terminate()));
  }

  #start(): Worker {
    const worker = new Worker(builtFile('script.worker.js'), {
      env: {},
      execArgv: [],
      resourceLimits: { stackSizeMb: 16, maxOldGenerationSizeMb: 512 },
    });
    worker.on('error', (error) => {
      this.#idle.delete(worker);
      this.#log.error({ err: error }, "A script's worker failed");
    });
    return worker;
  }
}
