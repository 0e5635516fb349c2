// Requests to the server of a page, for its scripts, its source maps and its Vite plugin. They get in wherever
// Sightline's browser does.
import { lookup } from 'node:dns';
import type { LookupFunction } from 'node:net';
import { unescape } from 'node:querystring';
import type { Dispatcher } from 'undici';
import { SharedMap } from '../async/shared-map.ts';
import { isLoopbackHost } from './loopback.ts';
import { fetchOutside } from './outbound.ts';

/** The origins beyond loopback whose certificates the person has chosen not to check. */
export const trustedOrigins = new SharedMap<true>('trusted-origins');
/** The `Authorization` header for each origin that a tab has signed in to. It is kept in memory only. */
export const signIns = new SharedMap<string>('sign-ins');

let unchecked: Dispatcher | undefined;

export function basicAuthorization(username: string, password: string): string {
  return `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`;
}

/** Redirects are never followed, since the next server may be one that is not trusted. */
export async function fetchFromDevServer(
  address: string | URL,
  init: Omit<RequestInit, 'headers' | 'redirect'> & { headers?: Record<string, string> },
): Promise<Response> {
  const url = new URL(address);
  const authorization = url.username
    ? basicAuthorization(unescape(url.username), unescape(url.password))
    : signIns.get(url.origin);
  url.username = url.password = '';
  const options = {
    ...init,
    redirect: 'manual',
    headers: { ...init.headers, ...(authorization && { authorization }) },
  } as const;

  const isLocal = isLoopbackHost(url.hostname);
  if (isLocal && url.protocol === 'http:' && !url.hostname.endsWith('.localhost')) return fetch(url, options);
  if (!isLocal) return fetchOutside(url, options, { checksCertificate: !trustedOrigins.get(url.origin) });
  const undici = await import('undici');
  unchecked ??= new undici.Agent({ connect: { rejectUnauthorized: false, lookup: lookUpLocalhost } });
  return undici.fetch(url, { ...options, dispatcher: unchecked } as Parameters<
    typeof undici.fetch
  >[1]) as unknown as Promise<Response>;
}

/** Browsers take every name under `.localhost` for this machine, and not every system's resolver does. */
const lookUpLocalhost: LookupFunction = (_, options, callback) => lookup('localhost', options, callback);
