import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { messageOf } from '../../base/errors.ts';
import { ToolError } from '../../base/tool-error.ts';
import { readFailure, requestHost } from '../host-request.ts';
import type { Connection } from './connection.ts';
import type { EventStream, StreamLine } from './stream-types.ts';

export function openStream<Event>(
  connection: Connection,
  name: 'console' | 'activity',
  { signal: given, ...filter }: { signal?: AbortSignal },
): EventStream<Event> {
  const closed = new AbortController();
  const signal = given ? AbortSignal.any([given, closed.signal]) : closed.signal;
  const close = (): void => closed.abort();

  async function open(): Promise<IncomingMessage> {
    const query = new URLSearchParams(
      Object.entries<string | undefined>(filter).filter(
        (pair): pair is [string, string] => pair[1] !== undefined,
      ),
    );
    const request = requestHost(
      await connection.host(),
      `/streams/${name}?${query.toString()}`,
      connection.sender,
      { signal, agent: false },
    ).end();
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    if (response.statusCode !== 200) throw await readFailure(response);
    // Errors reach the reader through the response. Until a reader starts, the socket must not keep
    // the script running.
    request.on('error', () => undefined);
    response.socket.unref();
    return response.setEncoding('utf8');
  }

  const opened = open();
  opened.catch(() => undefined);

  async function* read(): AsyncGenerator<Event, void> {
    try {
      const response = await opened;
      response.socket.ref();
      let unfinished = '';
      for await (const chunk of response as AsyncIterable<string>) {
        const lines = (unfinished + chunk).split('\n');
        unfinished = lines.pop() ?? '';
        for (const line of lines.map((text) => JSON.parse(text) as StreamLine<Event>)) {
          if ('failure' in line) throw ToolError.fromJSON(line.failure);
          yield line.event;
        }
      }
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof ToolError) throw error;
      throw new ToolError(
        'UNAVAILABLE',
        `The stream broke off (${messageOf(error)}).`,
        'Check whether Sightline runs.',
      );
    } finally {
      close();
    }
  }

  return Object.assign(read(), { close, ready: () => opened.then(() => undefined) });
}
