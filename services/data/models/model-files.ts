import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream, existsSync } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { explainNetworkFailure, fetchOutside } from '../../base/net/outbound.ts';
import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';

/** This model is small, runs quickly on one core, and is licensed under Apache-2.0. */
export const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';

/** In order of preference. */
const WEIGHTS = ['onnx/model_quantized.onnx', 'onnx/model.onnx', 'model_quantized.onnx', 'model.onnx'];
const TOKENIZER = ['tokenizer.json', 'tokenizer_config.json'];
const STALL_MS = 30_000;

export interface Download {
  model: string;
  revision?: string;
  folder: string;
  signal?: AbortSignal;
  onProgress?: (percent: number) => void;
}

/** Returns the path of the weights. Throws if the folder lacks a required file. */
export function requireModelFiles(folder: string): string {
  const weights = weightsIn(folder);
  const missing = weights ? TOKENIZER.find((file) => !existsSync(join(folder, file))) : 'onnx/model.onnx';
  if (weights && !missing) return weights;
  throw new ToolError(
    'NOT_FOUND',
    `The model folder ${folder} has no ${missing}.`,
    'Point "embeddings.folder" at an ONNX model with its tokenizer.',
  );
}

/**
 * Downloads the missing files from Hugging Face. Each gets its final name only once it is complete.
 */
export async function downloadModel(download: Download): Promise<void> {
  const { model, folder } = download;
  try {
    for (const file of TOKENIZER) {
      if (existsSync(join(folder, file))) continue;
      if (!(await fetchFile(file, { ...download, onProgress: undefined })))
        throw new Error(`it has no ${file}`);
    }
    if (weightsIn(folder)) return;
    for (const file of WEIGHTS) if (await fetchFile(file, download)) return;
    throw new Error('it has no ONNX weights');
  } catch (error) {
    const { cause, remedy } = explainNetworkFailure(error);
    throw new ToolError(
      'UNAVAILABLE',
      `${model} could not be downloaded: ${cause}.`,
      remedy ??
        'Check the network and HTTPS_PROXY, or set "embeddings.folder" in config.json to a copy of the model.',
    );
  }
}

function weightsIn(folder: string): string | undefined {
  return WEIGHTS.map((file) => join(folder, file)).find((path) => existsSync(path));
}

/** Returns false if the model has no such file. */
async function fetchFile(file: string, { model, revision = 'main', folder, signal, onProgress }: Download) {
  const hub = withoutTrailingSlashes(process.env.HF_ENDPOINT || 'https://huggingface.co');
  const stalled = new AbortController();
  const watchdog = setTimeout(() => stalled.abort(new Error('the download stalled')), STALL_MS);
  const path = join(folder, file);
  const partial = `${path}.${randomUUID()}.partial`;
  try {
    const response = await fetchOutside(`${hub}/${model}/resolve/${encodeURIComponent(revision)}/${file}`, {
      signal: AbortSignal.any(signal ? [signal, stalled.signal] : [stalled.signal]),
    });
    if (response.status === 404) return false;
    const body = response.body as AsyncIterable<Uint8Array> | null;
    if (!response.ok || !body) throw new Error(`${hub} answered ${response.status}`);

    const total = Number(response.headers.get('content-length'));
    const hash = createHash('sha256');
    const counted = async function* (): AsyncGenerator<Uint8Array> {
      let received = 0;
      for await (const chunk of body) {
        watchdog.refresh();
        hash.update(chunk);
        received += chunk.length;
        if (total > 0) onProgress?.(Math.min(100, Math.floor((received / total) * 100)));
        yield chunk;
      }
    };
    await mkdir(dirname(path), { recursive: true });
    await pipeline(counted, createWriteStream(partial, { flush: true }));
    // The hub sends a large file's SHA-256 as its ETag, unless it redirects to a CDN.
    const expected = /^"([\da-f]{64})"$/.exec(
      response.redirected ? '' : (response.headers.get('etag') ?? ''),
    )?.[1];
    if (expected && expected !== hash.digest('hex')) throw new Error(`${file} does not match its checksum`);
    await rename(partial, path);
    return true;
  } finally {
    clearTimeout(watchdog);
    await rm(partial, { force: true });
  }
}
