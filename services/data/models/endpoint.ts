import { z } from 'zod';
import { withDeadline } from '../../base/async/signals.ts';
import { tryParseJson } from '../../base/json/json.ts';
import { explainNetworkFailure, fetchOutside } from '../../base/net/outbound.ts';
import { clip, withoutTrailingSlashes } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';

const TIMEOUT_MS = 50_000;
/** These statuses mean a wrong key, a wrong URL or model, a rate limit, and a busy server. */
const NOT_ABOUT_THE_INPUT = [401, 404, 429, 503];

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

export class EndpointError extends ToolError {
  /** Whether the input may be the cause. It is false for outages and configuration errors. */
  readonly mayBeRefusal: boolean;

  constructor(
    problem: string,
    mayBeRefusal: boolean,
    hint = 'Check the server, and its "url", "model" and "apiKeyEnv" in config.json.',
  ) {
    super('UNAVAILABLE', problem, hint);
    this.mayBeRefusal = mayBeRefusal;
  }
}

export async function requestEmbeddings(
  endpoint: Endpoint,
  input: string[],
  signal: AbortSignal,
): Promise<Float32Array[]> {
  const { data } = await post(endpoint, 'embeddings', { input }, embeddingsReply, signal);
  if (data.length !== input.length)
    throw new EndpointError(`${endpoint.model} did not give one vector for each text.`, true);
  return data.toSorted((a, b) => a.index - b.index).map(({ embedding }) => Float32Array.from(embedding));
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
  const fail = (problem: string, mayBeRefusal = true, hint?: string): EndpointError =>
    new EndpointError(`${url} ${key ? problem.replaceAll(key, '[key]') : problem}`, mayBeRefusal, hint);
  if (apiKeyEnv && !key)
    throw fail(
      `needs a key, and ${apiKeyEnv} is not set.`,
      false,
      `Put ${apiKeyEnv}=KEY in the file .env in Sightline's folder, and restart it.`,
    );

  const { status, text } = await withDeadline(TIMEOUT_MS, callerSignal, async (signal) => {
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    const response = await fetchOutside(url, {
      method: 'POST',
      headers,
      body: JSON.stringify({ model, ...body }),
      signal,
    });
    return { status: response.status, text: await response.text() };
  }).catch((error: unknown) => {
    callerSignal.throwIfAborted();
    const { cause, remedy } = explainNetworkFailure(error);
    throw fail(`did not answer: ${cause}.`, remedy === undefined, remedy);
  });
  if (status >= 300)
    throw fail(`answered ${status}: ${clip(text, 300)}`, !NOT_ABOUT_THE_INPUT.includes(status));
  const reply = schema.safeParse(tryParseJson(text));
  if (reply.success) return reply.data;
  throw fail(`answered in another format than OpenAI's: ${clip(text, 200)}`);
}
