import type { Readable, Writable } from 'node:stream';
import { Cdp } from '../cdp.ts';

interface Message {
  id?: number;
  method?: string;
  params?: { sessionId?: string };
  sessionId?: string;
  result?: unknown;
  error?: { message: string };
}

/** The protocol over `--remote-debugging-pipe`: JSON messages, each ended by a zero byte. */
export function connectPipe(toBrowser: Writable, fromBrowser: Readable): Cdp {
  const waiting = new Map<number, { sessionId?: string; answer(message: Message): void }>();
  let lastId = 0;
  const root = new Cdp(
    (method, params, sessionId) =>
      new Promise((resolve, reject) => {
        const answer = ({ result, error }: Message): void =>
          error ? reject(new Error(error.message)) : resolve(result);
        waiting.set(++lastId, { sessionId, answer });
        toBrowser.write(`${JSON.stringify({ id: lastId, method, params, sessionId })}\0`);
      }),
  );

  const take = (message: Message): void => {
    const { id, method = '', params, sessionId } = message;
    if (id !== undefined) {
      waiting.get(id)?.answer(message);
      waiting.delete(id);
      return;
    }
    root.receive(method, params, sessionId);
    if (method !== 'Target.detachedFromTarget') return;
    for (const [unanswered, request] of waiting)
      if (request.sessionId === params?.sessionId) waiting.delete(unanswered);
  };

  let partial = '';
  fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
    const [first = '', ...others] = chunk.split('\0');
    const texts = [partial + first, ...others];
    partial = texts.pop() ?? '';
    for (const text of texts) take(JSON.parse(text) as Message);
  });
  for (const stream of [toBrowser, fromBrowser])
    stream.on('error', () => root.close()).on('close', () => root.close());
  return root;
}
