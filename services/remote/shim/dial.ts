import type { Socket } from 'node:net';
import { HOST_PROTOCOL, readHostFile } from '../../base/host-file.ts';
import { SHIM_UPGRADE } from '../../base/net/headers.ts';
import { readFailure, requestHost, type Sender } from '../host-request.ts';

const HANDSHAKE_TIMEOUT_MS = 10_000;

export interface ShimOptions extends Sender {
  home: string;
  set: string;
}

/**
 * Opens a byte stream to the running host. Resolves to undefined if no host answers, and rejects if
 * the host refuses.
 */
export function dial({ home, set, ...sender }: ShimOptions): Promise<Socket | undefined> {
  return new Promise((resolve, reject) => {
    const host = readHostFile(home);
    if (!host) {
      resolve(undefined);
      return;
    }
    const headers = { connection: 'Upgrade', upgrade: `${SHIM_UPGRADE}/${HOST_PROTOCOL}` };
    const path = `/shim/${encodeURIComponent(set)}`;
    const request = requestHost(host, path, sender, { headers, agent: false, timeout: HANDSHAKE_TIMEOUT_MS });
    request
      .on('upgrade', (_, socket) => resolve(socket.setNoDelay().setTimeout(0)))
      .on('response', (response) => void readFailure(response).then(reject, reject))
      .on('timeout', () => request.destroy())
      .on('error', () => resolve(undefined))
      .end();
  });
}
