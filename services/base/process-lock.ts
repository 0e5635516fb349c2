import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { closeSync, constants, openSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { hasCode } from './errors.ts';

type Release = () => void;

/** The BSD flag that locks a file as it is opened. Node has no constant for it. */
const O_EXLOCK = 0x20;

/** Node versions differ in whether they pad an abstract socket's name, so it is given at full length. */
const ABSTRACT_NAME_LENGTH = 108;

/**
 * Takes a lock that the operating system releases when the process ends, so it never goes stale.
 * Returns undefined if another process holds the lock.
 */
export async function tryLock(home: string, purpose: 'host' | 'start'): Promise<Release | undefined> {
  try {
    return process.platform === 'darwin' ? lockFile(home, purpose) : await lockName(home, purpose);
  } catch (error) {
    if (hasCode(error, 'EADDRINUSE') || hasCode(error, 'EAGAIN')) return undefined;
    throw error;
  }
}

function lockFile(home: string, purpose: string): Release {
  const flags = constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | O_EXLOCK;
  const descriptor = openSync(join(home, `${purpose}.lock`), flags, 0o600);
  return () => closeSync(descriptor);
}

async function lockName(home: string, purpose: string): Promise<Release> {
  const name = `sightline-${purpose}-${createHash('sha256').update(home).digest('hex')}`;
  const address =
    process.platform === 'win32' ? `\\\\.\\pipe\\${name}` : `\0${name}`.padEnd(ABSTRACT_NAME_LENGTH, '-');
  const server = createServer((socket) => socket.destroy()).unref();
  await once(server.listen(address), 'listening');
  return () => void server.close();
}
