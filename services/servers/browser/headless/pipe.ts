import type { Readable, Writable } from 'node:stream';
import { JsonChannel } from '../../../base/json/json-channel.ts';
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
  const channel = new JsonChannel(fromBrowser, toBrowser, '\0');
  let lastId = 0;
  const root = new Cdp(
    (method, params, sessionId) =>
      new Promise((resolve, reject) => {
        const answer = ({ result, error }: Message): void =>
          error ? reject(new Error(error.message)) : resolve(result);
        waiting.set(++lastId, { sessionId, answer });
        channel.send({ id: lastId, method, params, sessionId });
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

  channel.listen({ onMessage: (message) => take(message ?? {}) });
  const close = (): void => channel.afterMessages(() => root.close());
  for (const stream of [toBrowser, fromBrowser]) stream.on('error', close).on('close', close);
  return root;
}
