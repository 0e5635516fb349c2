import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { untilAborted } from '../../base/async/signals.ts';
import { messageOf } from '../../base/errors.ts';
import { builtFile } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { VectorSource } from './embedder.ts';
import type { WorkerSetup } from './embedder.worker.ts';
import { type Download, downloadModel, requireModelFiles } from './model-files.ts';

/** A machine that is offline should not try the network at every search. */
const RETRY_MS = 20_000;

interface Options extends Pick<WorkerSetup, 'folder' | 'pooling'> {
  /** Where to download the model from. It is absent when the user supplies the folder. */
  hub?: Pick<Download, 'model' | 'revision'>;
}

interface Loaded {
  worker: Worker;
  checksum: string;
}

/** Runs an ONNX model in a worker, because inference blocks its thread. */
export class LocalModel implements VectorSource {
  readonly #options: Options;
  readonly #turns = pLimit(1);
  readonly #closing = new AbortController();
  #loading?: Promise<Loaded>;
  activity: VectorSource['activity'];

  constructor(options: Options) {
    this.#options = options;
  }

  /** Queues each text separately, so that a search query does not wait for a whole batch. */
  async compute(texts: string[], signal: AbortSignal) {
    this.#closing.signal.throwIfAborted();
    const loading = (this.#loading ??= this.#load());
    const { worker, checksum } = await untilAborted(loading, signal);
    const vectors: Float32Array[] = [];
    for (const text of texts) {
      signal.throwIfAborted();
      const turn = async (): Promise<void> => {
        if (this.#loading !== loading)
          throw new ToolError('UNAVAILABLE', 'The embedder stopped.', 'Call again.');
        worker.postMessage(text);
        vectors.push(await this.#answerOf<Float32Array>(worker));
      };
      await this.#turns(turn);
    }
    return { vectors, checksum };
  }

  /**
   * Waits for the current text, because terminating a worker inside native code aborts the process.
   */
  async close(): Promise<void> {
    this.#closing.abort(new ToolError('CANCELLED', 'The embedder was closed.', 'Call again.'));
    const loading = this.#loading;
    this.#loading = undefined;
    const loaded = await loading?.catch(() => undefined);
    await this.#turns(() => loaded?.worker.terminate());
  }

  async #load(): Promise<Loaded> {
    const { folder, pooling, hub } = this.#options;
    try {
      this.activity = { state: 'loading' };
      const onProgress = (progress: number): void =>
        void (this.activity = { state: 'downloading', progress });
      if (hub) await downloadModel({ ...hub, folder, signal: this.#closing.signal, onProgress });
      this.activity = { state: 'loading' };
      const workerData: WorkerSetup = { folder, pooling, weights: requireModelFiles(folder) };
      const worker = new Worker(builtFile('embedder.worker.js'), { workerData, execArgv: [] });
      worker.on('error', () => (this.#loading = undefined));
      return { worker, checksum: await this.#answerOf<string>(worker) };
    } catch (error) {
      setTimeout(() => (this.#loading = undefined), RETRY_MS).unref();
      throw error;
    } finally {
      this.activity = undefined;
    }
  }

  async #answerOf<Answer>(worker: Worker): Promise<Answer> {
    try {
      return ((await once(worker, 'message')) as [Answer])[0];
    } catch (error) {
      const { folder, hub } = this.#options;
      const hint = hub
        ? 'Delete that folder to download it again.'
        : 'Check "embeddings.folder" in config.json.';
      throw new ToolError('UNAVAILABLE', `The model in ${folder} failed: ${messageOf(error)}`, hint);
    }
  }
}
