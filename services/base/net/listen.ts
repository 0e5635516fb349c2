import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { hasCode } from '../errors.ts';
import { ToolError } from '../tool-error.ts';

/**
 * With Node's default backlog of 511, part of a burst of connections is dropped, and those clients
 * wait seconds before they retry.
 */
const BACKLOG = 4096;

interface PortSetting {
  port: number;
  address?: string;
  flag: string;
  key: string;
}

/** Listens, by default on loopback, and returns the port. */
export async function listen(
  server: Server,
  { port, address = '127.0.0.1', flag, key }: PortSetting,
): Promise<number> {
  try {
    await once(server.listen(port, address, BACKLOG), 'listening');
  } catch (error) {
    if (hasCode(error, 'EADDRNOTAVAIL')) {
      throw new ToolError('UNAVAILABLE', `This machine has no address ${address}.`, 'Correct --host.');
    }
    if (!hasCode(error, 'EADDRINUSE') && !hasCode(error, 'EACCES')) throw error;
    throw new ToolError(
      'UNAVAILABLE',
      `Port ${port} is ${hasCode(error, 'EACCES') ? 'not open to this user' : 'already in use'}.`,
      `Choose another with ${flag}, or with "${key}" in config.json; 0 picks a free one.`,
    );
  }
  return (server.address() as AddressInfo).port;
}

export async function stopListening(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}
