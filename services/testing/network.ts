import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage, request, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { type AddressInfo, connect } from 'node:net';
import { join } from 'node:path';
import type { Duplex } from 'node:stream';
import { generate } from 'selfsigned';
import { tempFolder } from './host.ts';

/** A self-signed certificate. `file` holds it as PEM, for a client that is to trust it. */
export async function makeCertificate(...names: string[]) {
  const altNames = names.map((value) => ({ type: 2 as const, value }));
  const { cert, private: key } = await generate([{ name: 'commonName', value: names[0] ?? '' }], {
    keyType: 'ec',
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  const file = join(tempFolder(), 'authority.pem');
  writeFileSync(file, cert);
  return { cert, key, file };
}

/** Listens on a free port of loopback. Closing also ends tunnels and WebSockets. */
export async function listening(server: Server) {
  const sockets = new Set<Duplex>();
  server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = (): void => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  return { port: (server.address() as AddressInfo).port, close };
}

function forwardTo(port: number): RequestListener {
  return (incoming, response) => {
    const { method, url = '', headers } = incoming;
    const path = url.replace(/^http:\/\/[^/]+/, '');
    // As nginx does by default, this names the server behind it in Host, and adds no header of its own.
    const options = { port, method, path, headers: { ...headers, host: `127.0.0.1:${port}` } };
    const onward = request({ ...options, host: '127.0.0.1' }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode ?? 502, answer.headers)),
    );
    incoming.pipe(onward.on('error', () => response.destroy()));
  };
}

function tunnel(socket: Duplex, port: number, first = ''): void {
  const onward = connect(port, '127.0.0.1').on('error', () => socket.destroy());
  onward.write(first);
  socket.on('error', () => onward.destroy()).on('close', () => onward.destroy());
  socket.pipe(onward).pipe(socket);
}

interface FrontOptions {
  certificate?: { cert: string; key: string };
  /** As `user:password`. */
  login?: string;
}

/** A reverse proxy in front of a server on loopback. */
export function startFront(url: string, { certificate, login }: FrontOptions = {}) {
  const port = Number(new URL(url).port);
  const handle: RequestListener = (incoming, response) => {
    if (!login || incoming.headers.authorization === `Basic ${btoa(login)}`)
      forwardTo(port)(incoming, response);
    else
      response
        .writeHead(401, { 'www-authenticate': 'Basic realm="Staging"', 'content-type': 'text/html' })
        .end('<h1>Keep out');
  };
  const server = certificate ? createSecureServer(certificate, handle) : createServer(handle);
  server.on('upgrade', ({ url: path, headers }: IncomingMessage, socket: Duplex) => {
    const lines = Object.entries({ ...headers, host: `127.0.0.1:${port}` }).map((pair) => pair.join(': '));
    tunnel(socket, port, [`GET ${path} HTTP/1.1`, ...lines, '', ''].join('\r\n'));
  });
  return listening(server);
}

/** A company's proxy. It reaches only the names in `ports`, each on that port of loopback. */
export async function startProxy(ports: Record<string, number>, login?: string) {
  const asked: string[] = [];
  const route = (name: string, { headers }: IncomingMessage): { port?: number; status: number } => {
    asked.push(name);
    if (login && headers['proxy-authorization'] !== `Basic ${btoa(login)}`) return { status: 407 };
    return { port: ports[name], status: ports[name] ? 200 : 403 };
  };
  const server = createServer((incoming, response) => {
    const { port, status } = route(new URL(incoming.url ?? '').hostname, incoming);
    if (port) forwardTo(port)(incoming, response);
    else response.writeHead(status).end();
  });
  server.on('connect', (incoming: IncomingMessage, socket: Duplex) => {
    const { port, status } = route(incoming.url?.split(':')[0] ?? '', incoming);
    socket.on('error', () => socket.destroy()).write(`HTTP/1.1 ${status} Proxy\r\n\r\n`);
    if (port) tunnel(socket, port);
    else socket.end();
  });
  const { port, close } = await listening(server);
  return { url: `http://${login ? `${login}@` : ''}127.0.0.1:${port}`, asked, close };
}

/** The variables for a process that is behind this proxy, and no other. */
export function behind(proxy: { url: string }): Record<string, string> {
  return {
    HTTPS_PROXY: proxy.url,
    HTTP_PROXY: proxy.url,
    NO_PROXY: '',
    https_proxy: '',
    http_proxy: '',
    no_proxy: '',
  };
}
