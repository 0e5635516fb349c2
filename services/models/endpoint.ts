import { z } from 'zod';
import { ToolError } from '../pipeline/tool-error.ts';
import { causeOf } from '../support/errors.ts';
import { tryParseJson } from '../support/json.ts';
import { withDeadline } from '../support/signals.ts';
import { clip, withoutTrailingSlashes } from '../support/text.ts';
import type { VectorSource } from './embedder.ts';

const TIMEOUT_MS = 50_000;

const embeddingsReply = z.object({
  data: z.array(z.object({ index: z.int().default(0), embedding: z.array(z.number()) })),
});
const chatReply = z.object({
  choices: z.tuple([z.object({ message: z.object({ content: z.string().min(1) }) })], z.unknown()),
});

/** An OpenAI-compatible API, such as Ollama's, llama.cpp's or OpenAI's own. */
export interface Endpoint {
  url: string;
  model: string;
  apiKeyEnv?: string;
}

export interface ChatRequest {
  system: string;
  user: string;
  signal: AbortSignal;
}

export function endpointVectors(endpoint: Endpoint): VectorSource {
  return {
    async compute(input, signal) {
      const { data } = await post(endpoint, 'embeddings', { input }, embeddingsReply, signal);
      const vectors = data
        .toSorted((a, b) => a.index - b.index)
        .map(({ embedding }) => Float32Array.from(embedding));
      return { vectors, checksum: 'unknown' };
    },
  };
}

export async function completeChat(
  endpoint: Endpoint,
  { system, user, signal }: ChatRequest,
): Promise<string> {
  const messages = [
    { role: 'system', content: system },
    { role: 'user', content: user },
  ];
  const { choices } = await post(endpoint, 'chat/completions', { messages }, chatReply, signal);
  return choices[0].message.content;
}

async function post<Reply>(
  { url: base, model, apiKeyEnv }: Endpoint,
  path: string,
  body: object,
  schema: z.ZodType<Reply>,
  callerSignal: AbortSignal,
): Promise<Reply> {
  const url = `${withoutTrailingSlashes(base)}/${path}`;
  const key = apiKeyEnv && process.env[apiKeyEnv];
  const fail = (problem: string): ToolError =>
    new ToolError(
      'UNAVAILABLE',
      `${url} ${key ? problem.replaceAll(key, '[key]') : problem}`,
      'Check the server, and its "url", "model" and "apiKeyEnv" in config.json.',
    );
  if (apiKeyEnv && !key) throw fail(`needs a key, and ${apiKeyEnv} is not set.`);

  const { status, text } = await withDeadline(TIMEOUT_MS, callerSignal, async (signal) => {
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body: JSON.stringify({ model, ...body }),
      signal,
    });
    return { status: response.status, text: await response.text() };
  }).catch((error: unknown) => {
    callerSignal.throwIfAborted();
    throw fail(`did not answer: ${causeOf(error)}.`);
  });
  if (status >= 300) throw fail(`answered ${status}: ${clip(text, 300)}`);
  const reply = schema.safeParse(tryParseJson(text));
  if (reply.success) return reply.data;
  throw fail(`answered in another format than OpenAI's: ${clip(text, 200)}`);
}
