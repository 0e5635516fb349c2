import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { LRUCache } from 'lru-cache';
import { type Answer, corsHeaders } from '../../services/servers/browser/page/interception.ts';

/**
 * Serves mocked responses on loopback, each once and under a random path. Electron drops the status
 * and headers of a response given through CDP, but keeps those that come over the network.
 */
export class Relay {
  readonly #answers = new LRUCache<string, Answer>({ max: 1000, ttl: 60_000 });
  #port?: Promise<number>;

  async urlFor(answer: Answer): Promise<string> {
    const path = `/${randomUUID()}`;
    this.#answers.set(path, answer);
    return `http://127.0.0.1:${await (this.#port ??= this.#listen())}${path}`;
  }

  async #listen(): Promise<number> {
    const server = createServer(({ url = '', method, headers }, response) => {
      const answer = this.#answers.get(url);
      const cors = corsHeaders(new Headers(headers as Record<string, string>));
      if (!answer) response.writeHead(404).end();
      else if (method === 'OPTIONS') response.writeHead(204, cors).end();
      else {
        this.#answers.delete(url);
        const own = Object.fromEntries(new Headers(answer.headers));
        const exposed = { 'access-control-expose-headers': Object.keys(own).join() };
        response.writeHead(answer.status, { ...own, ...cors, ...exposed }).end(answer.body);
      }
    });
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    return (server.address() as AddressInfo).port;
  }
}
