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
const SPARE_OFFSET = 10_000;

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

/**
 * As `listen`, and takes another port if this one cannot be had. The first choice is always the same, so that
 * what was pointed there finds the next host too.
 */
export async function listenOrMove(
  server: Server,
  setting: PortSetting,
): Promise<{ port: number; refusal?: ToolError }> {
  try {
    return { port: await listen(server, setting) };
  } catch (refusal) {
    if (!(refusal instanceof ToolError)) throw refusal;
    const listenOn = (port: number): Promise<number> => listen(server, { ...setting, port });
    return { port: await listenOn(setting.port + SPARE_OFFSET).catch(() => listenOn(0)), refusal };
  }
}

export async function stopListening(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}
