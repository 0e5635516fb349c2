import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { TEST_MODEL } from '../../scripts/test-services.ts';
import { stopListening } from '../base/net/listen.ts';

/** Settings for a host with real embeddings. */
export const WITH_MODEL = { embeddings: { model: TEST_MODEL.model, folder: TEST_MODEL.folder } };

/** Texts that share words get similar vectors. */
export function bagOfWords(text: string, width = 16): number[] {
  const vector = Array.from({ length: width }, () => 0.01);
  for (const word of text.toLowerCase().match(/\w+/g) ?? []) {
    const place = [...word].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 9973, 0) % width;
    vector[place] = (vector[place] ?? 0) + 1;
  }
  return vector;
}

/** An OpenAI-compatible server. Change `chat`, `embed`, `refuse` or `status` to change its answers. */
export async function startModelServer() {
  const requests: { path: string; authorization?: string; body: any }[] = [];
  const server = createServer(async (request, response) => {
    const body: any = await json(request);
    const path = request.url ?? '';
    requests.push({ path, authorization: request.headers.authorization, body });
    const refusal = path.endsWith('/embeddings') && mock.refuse(body.input);
    if (refusal) {
      response.writeHead(refusal.status).end(JSON.stringify({ error: { message: refusal.message } }));
      return;
    }
    const reply = path.endsWith('/embeddings')
      ? { data: body.input.map((text: string, index: number) => ({ index, embedding: mock.embed(text) })) }
      : { choices: [{ message: { role: 'assistant', content: await mock.chat(body.messages) } }] };
    response.writeHead(mock.status, { 'content-type': 'application/json' });
    response.end(JSON.stringify(mock.status === 200 ? reply : { error: { message: 'The model is busy.' } }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const mock = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    status: 200,
    embed: (text: string): unknown[] => bagOfWords(text),
    refuse: (() => undefined) as (input: string[]) => { status: number; message: string } | undefined,
    chat: ((): string => 'An answer.') as (messages: { content: string }[]) => string | Promise<string>,
    close: () => stopListening(server),
  };
  return mock;
}
