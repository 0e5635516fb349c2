import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { Cdp } from '../../services/servers/browser/cdp.ts';

/** Makes a browser listen on a free port, which `attachToPage` then finds in its profile. */
export const DEBUGGING_FLAG = '--remote-debugging-port=0';

/** A session of its own on a page, from which a test or benchmark sees what Sightline does to it. */
export async function attachToPage(profile: string, url: string): Promise<Cdp> {
  const [port] = readFileSync(join(profile, 'DevToolsActivePort'), 'utf8').split('\n');
  const response = await fetch(`http://127.0.0.1:${port}/json`);
  const targets = (await response.json()) as { type: string; url: string; webSocketDebuggerUrl: string }[];
  const page = targets.find((target) => target.type === 'page' && target.url.startsWith(url));
  if (!page) throw new Error(`The browser has no page at ${url}.`);
  const socket = new WebSocket(page.webSocketDebuggerUrl);
  await once(socket, 'open');

  const waiting = new Map<number, (answer: { result?: unknown; error?: { message: string } }) => void>();
  const cdp = new Cdp(
    (method, params) =>
      new Promise((resolve, reject) => {
        const id = waiting.size + 1;
        waiting.set(id, ({ result, error }) => (error ? reject(new Error(error.message)) : resolve(result)));
        socket.send(JSON.stringify({ id, method, params }));
      }),
  );
  socket.on('message', (data: Buffer) => {
    const message = JSON.parse(String(data)) as { id: number };
    waiting.get(message.id)?.(message as object);
  });
  socket.on('close', () => cdp.close());
  return cdp.once('closed', () => socket.close());
}
