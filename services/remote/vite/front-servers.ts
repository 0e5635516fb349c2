import type { IncomingMessage } from 'node:http';
import { isLoopbackHost } from '../../base/net/loopback.ts';

const MAX_SERVERS = 50;

interface ServerOptions {
  origin?: string;
  allowedHosts?: string[] | true;
}

/**
 * The reverse proxies in front of a dev server. The host signs a request for the address that a page has, so the
 * plugin must know which addresses are its own. Otherwise any server could pass a request on to it.
 */
export class FrontServers {
  readonly #options: ServerOptions;
  readonly #hosts = new Set<string>();

  constructor(options: ServerOptions) {
    this.#options = options;
  }

  /** Learns from a page's request for the client. A page of another origin says that it is one. */
  note({ headers }: IncomingMessage): void {
    const page = URL.parse(headers.referer ?? `http://${headers.host ?? ''}`);
    if (!page || (headers['sec-fetch-site'] ?? 'same-origin') !== 'same-origin') return;
    if (this.#isOwnName(page.hostname) && this.#hosts.size < MAX_SERVERS) this.#hosts.add(page.host);
  }

  has(host: string): boolean {
    return this.#hosts.has(host) || URL.parse(this.#options.origin ?? '')?.host === host;
  }

  /** A proxy beyond loopback counts only if the Vite configuration names it. */
  #isOwnName(name: string): boolean {
    const { allowedHosts } = this.#options;
    const covers = (allowed: string): boolean =>
      allowed.startsWith('.') ? `.${name}`.endsWith(allowed) : allowed === name;
    return isLoopbackHost(name) || (Array.isArray(allowedHosts) && allowedHosts.some(covers));
  }
}
