import { EventEmitter, once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { stopListening } from '../../../services/base/net/listen.ts';

/** A made-up site, which the browser under test resolves to loopback. No other name resolves at all. */
export const OUTSIDE_HOST = 'outside.test';
export const RESOLVER_RULES = `--host-resolver-rules=MAP ${OUTSIDE_HOST} 127.0.0.1, MAP *.${OUTSIDE_HOST} 127.0.0.1, MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;

export type Site = Awaited<ReturnType<typeof serveSite>>;

/** An attachment. It is `late` to begin, stalls for `pause` ms half-way, is `cut` there, or claims a `length`. */
async function sendFile(response: ServerResponse, query: Record<string, string>) {
  const { name = 'report.txt', late = 0, pause = 0, cut, length = 4000 } = query;
  await sleep(Number(late));
  response.writeHead(200, {
    'content-disposition': `attachment; filename*=UTF-8''${encodeURIComponent(name)}`,
    'content-type': 'application/octet-stream',
    'content-length': length,
  });
  response.write('a'.repeat(2000));
  await sleep(Number(pause));
  if (cut) response.destroy();
  else response.write('b'.repeat(2000), () => Number(length) === 4000 && response.end());
}

/** Plain pages from `pages/`, and a small API for them. */
export async function serveSite() {
  const visits: string[] = [];
  /** A request to `/api/held` is answered once `/api/release` has been asked for the same gate. */
  const gates = new EventEmitter();

  async function answer(request: IncomingMessage, response: ServerResponse) {
    const url = new URL(request.url ?? '/', `http://${request.headers.host}`);
    const query = Object.fromEntries(url.searchParams);
    visits.push(url.href);
    const html = { 'content-type': 'text/html; charset=utf-8' };
    switch (url.pathname) {
      case '/api/slow':
        setTimeout(() => response.writeHead(Number(query.status ?? 200)).end('ok'), Number(query.ms ?? 0));
        return;
      case '/api/held':
        return gates.once(`gate ${query.gate}`, () => response.end('ok'));
      case '/api/release':
        gates.emit(`gate ${query.gate}`);
        return response.end('ok');
      case '/api/never':
        return;
      case '/api/echo':
        return response.writeHead(201, { 'content-type': 'application/json' }).end(await text(request));
      case '/lazy.js':
        setTimeout(
          () =>
            response.writeHead(200, { 'content-type': 'text/javascript' }).end('export default "Lazy part";'),
          200,
        );
        return;
      case '/file':
        return sendFile(response, query);
      case '/api/events':
        response.writeHead(200, { 'content-type': 'text/event-stream' }).flushHeaders();
        return query.text && response.write(`data: ${query.text}\n\n`);
      case '/worker.js':
        return response
          .writeHead(200, { 'content-type': 'text/javascript' })
          .end(await readFile(new URL('pages/worker.js', import.meta.url)));
      case '/redirect':
        return response.writeHead(302, { location: query.to }).end();
      case '/login':
        return response.writeHead(302, { 'set-cookie': `user=${query.user}`, location: '/me' }).end();
      case '/api/cookies':
        return response.writeHead(200, { 'set-cookie': url.searchParams.getAll('set') }).end('ok');
      case '/me':
        return response
          .writeHead(200, html)
          .end(
            `<title>Me</title><h1>Signed in as ${/user=(\w+)/.exec(request.headers.cookie ?? '')?.[1] ?? 'nobody'}</h1>`,
          );
      case '/strict':
        return response
          .writeHead(200, { ...html, 'content-security-policy': "default-src 'none'" })
          .end('<title>Strict</title><details><summary>More</summary>Inside</details>');
    }
    const page = await readFile(new URL(`pages${url.pathname}.html`, import.meta.url), 'utf8').catch(
      () => undefined,
    );
    response.writeHead(page ? 200 : 404, html).end(page?.replaceAll('PORT', String(port)) ?? 'Not found');
  }

  const server = createServer((request, response) => void answer(request, response));
  const sockets = new WebSocketServer({ server }).on('connection', (socket) =>
    socket.on('message', (data) => socket.send(`echo ${data}`)),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    visits,
    port,
    url: (path: string, host = '127.0.0.1') => `http://${host}:${port}${path}`,
    close() {
      for (const socket of sockets.clients) socket.terminate();
      return stopListening(server);
    },
  };
}
