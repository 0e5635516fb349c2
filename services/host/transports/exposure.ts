import { isIP, isIPv6 } from 'node:net';
import { ToolError } from '../../base/tool-error.ts';

const LOOPBACK_NAMES = ['127.0.0.1', 'localhost', '[::1]'];
const ANY_ADDRESS = ['0.0.0.0', '::'];

/** The settings for serving agents on an address other than 127.0.0.1. */
export interface Exposure {
  address: string;
  token: string;
  allowedHosts: string[];
}

export function exposureOf(address?: string, token?: string, allowedHosts = ''): Exposure | undefined {
  if (address === undefined) return undefined;
  if (!isIP(address)) {
    const hint = 'Give an address such as 0.0.0.0, and names in --allowed-hosts.';
    throw new ToolError('INVALID_ARGUMENT', `--host ${address} is not an IP address.`, hint);
  }
  if (!token || !/^[!-~]+$/.test(token)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      '--host needs a token of your own, in ASCII and without spaces.',
      'Set SIGHTLINE_TOKEN, or pass --token.',
    );
  }
  const names = allowedHosts.split(',').map((name) => name.trim().toLowerCase().replace(/:\d+$/, ''));
  return { address, token, allowedHosts: names.filter(Boolean) };
}

/** Returns the name under which programs on this machine reach the host. */
export function localName(exposure?: Exposure): string {
  if (!exposure || ANY_ADDRESS.includes(exposure.address)) return '127.0.0.1';
  return isIPv6(exposure.address) ? `[${exposure.address}]` : exposure.address;
}

/** Returns the names that are accepted in a request's Host header. */
export function hostNames(exposure?: Exposure): string[] {
  return exposure ? [...LOOPBACK_NAMES, localName(exposure), ...exposure.allowedHosts] : LOOPBACK_NAMES;
}
