import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { Tokenizer } from '@huggingface/tokenizers';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import { keepEventLoopTurning, lowerThreadPriority } from '../../base/async/background-thread.ts';

export interface WorkerSetup {
  folder: string;
  weights: string;
  pooling: 'mean' | 'cls';
}

/** Sentence models are trained on inputs of this length, and time grows with the square of it. */
const MAX_TOKENS = 256;

lowerThreadPriority();
keepEventLoopTurning();
const { folder, weights, pooling } = workerData as WorkerSetup;
const readJson = (file: string): object => JSON.parse(readFileSync(join(folder, file), 'utf8')) as object;
const tokenizer = new Tokenizer(readJson('tokenizer.json'), readJson('tokenizer_config.json'));
const bytes = readFileSync(weights);
// The model gets one thread, so that it does not slow down the developer's own work.
const session = await InferenceSession.create(bytes, { intraOpNumThreads: 1, interOpNumThreads: 1 });

/**
 * Embeds one text at a time. That needs no padding, and keeps a quantized model's result from
 * depending on the other texts in a batch.
 */
async function embed(text: string): Promise<Float32Array> {
  const { ids } = tokenizer.encode(text) as { ids: number[] };
  // The tokenizer does not truncate, so the input is cut here, keeping the closing special token.
  const kept = ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)] : ids;
  const tensor = (values: number[]): Tensor =>
    new Tensor('int64', BigInt64Array.from(values, BigInt), [1, kept.length]);
  const inputs = Object.entries({
    input_ids: tensor(kept),
    attention_mask: tensor(kept.map(() => 1)),
    token_type_ids: tensor(kept.map(() => 0)),
  }).filter(([name]) => session.inputNames.includes(name));
  const outputs = await session.run(Object.fromEntries(inputs));
  const output = outputs.sentence_embedding ?? Object.values(outputs)[0];
  if (!output) throw new Error('The model has no output.');
  return pool(output.data as Float32Array, output.dims.at(-1) ?? 0);
}

function pool(states: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  const end = pooling === 'cls' ? width : states.length;
  for (let index = 0; index < end; index++)
    sum[index % width] = (sum[index % width] ?? 0) + (states[index] ?? 0);
  const length = Math.hypot(...sum);
  return sum.map((value) => value / length);
}

// A rejection is left unhandled on purpose: it ends the worker, and LocalModel gets an `error`
// event.
parentPort?.on(
  'message',
  (text: string) => void embed(text).then((vector) => parentPort?.postMessage(vector)),
);
parentPort?.postMessage(createHash('sha256').update(bytes).digest('hex'));
