// Requests to GitHub, model hubs and model endpoints, which follow the machine's proxy and certificate settings.
import { createSecureContext } from 'node:tls';
import type { Dispatcher } from 'undici';
import { causeOf } from '../errors.ts';
import { isRecord } from '../json/json.ts';
import { authorityFiles, trustedAuthorities } from './certificates.ts';
import { isLoopbackHost } from './loopback.ts';
import { proxySettings } from './proxy.ts';

const UNTRUSTED = /SELF_SIGNED|UNABLE_TO_(GET|VERIFY)|CERT_UNTRUSTED/;

/** By the settings that each was made for. */
const dispatchers = new Map<string, Dispatcher>();

/** As `fetch`. It also rejects with a TypeError if no answer comes, which `explainNetworkFailure` puts into words. */
export async function fetchOutside(
  address: string | URL,
  init: RequestInit = {},
  { checksCertificate = true } = {},
): Promise<Response> {
  const { protocol, hostname } = new URL(address);
  const proxy = proxySettings();
  const isLocal = isLoopbackHost(hostname);
  if (protocol === 'http:' && isLocal && !proxy.httpsProxy) return fetch(address, init);

  const undici = await import('undici');
  if (isLocal && proxy.noProxy !== '*') proxy.noProxy += `,${hostname}`;
  const key = JSON.stringify([proxy, authorityFiles(), checksCertificate]);
  if (!dispatchers.has(key)) {
    const proxyTls = { secureContext: createSecureContext({ ca: trustedAuthorities() }) };
    const tls = { ...proxyTls, rejectUnauthorized: checksCertificate };
    // Many proxies open tunnels to port 443 only, so plain HTTP is sent to them as an ordinary request.
    const options = { ...proxy, connect: tls, requestTls: tls, proxyTls, proxyTunnel: false };
    try {
      dispatchers.set(key, new undici.EnvHttpProxyAgent(options));
    } catch {
      // The parser's own error would quote the variable, with its password.
      throw new TypeError('HTTPS_PROXY or HTTP_PROXY is not the URL of a proxy');
    }
  }
  const options = { ...init, dispatcher: dispatchers.get(key) } as Parameters<typeof undici.fetch>[1];
  return undici.fetch(address, options) as unknown as Promise<Response>;
}

/** Says why `fetchOutside` failed. `remedy` is set if the proxy or a certificate is the cause. */
export function explainNetworkFailure(error: unknown): { cause: string; remedy?: string } {
  const chain: Record<string, unknown>[] = [];
  for (
    let link = error;
    link instanceof Error;
    link = link instanceof AggregateError ? link.errors[0] : link.cause
  )
    chain.push(link as unknown as Record<string, unknown>);
  const cause = causeOf(error);
  if (chain.some(({ code }) => UNTRUSTED.test(String(code)))) {
    return {
      cause: `its certificate is not trusted (${cause})`,
      remedy: "Add your company's authority to the system, or name its PEM file in NODE_EXTRA_CA_CERTS.",
    };
  }
  const remedy = 'Check HTTPS_PROXY and HTTP_PROXY, or list the host in NO_PROXY.';
  const status = chain
    .map(({ message }) => /^Proxy response \((\d+)\)/.exec(String(message))?.[1])
    .find(Boolean);
  if (status === '407')
    return {
      cause: 'the proxy asks for a sign-in (407)',
      remedy: 'Write HTTPS_PROXY as http://USER:PASSWORD@HOST:PORT.',
    };
  if (status) return { cause: `the proxy refused it (${status})`, remedy };
  const { httpProxy, httpsProxy } = proxySettings();
  const proxy = [httpsProxy, httpProxy]
    .map((url) => URL.parse(url))
    .find((url) => url && isAt(chain.at(-1), url));
  if (proxy) return { cause: `the proxy ${proxy.host} does not answer (${cause})`, remedy };
  return cause.includes('_PROXY') ? { cause, remedy } : { cause };
}

function isAt(failure: unknown, proxy: URL): boolean {
  return isRecord(failure) && (failure.hostname === proxy.hostname || String(failure.port) === proxy.port);
}
