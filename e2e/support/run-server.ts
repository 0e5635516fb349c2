import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { stripVTControlCharacters } from 'node:util';
import { CLI, environmentFor } from '../../services/testing/host.ts';

/** Starts a Node program under `sightline run`, and resolves when it has printed its address. */
export async function runServer(
  home: string,
  cwd: string,
  args: string[],
  env: Record<string, string> = {},
  node = process.execPath,
) {
  const child = spawn(process.execPath, [CLI, 'run', '--', node, ...args], {
    cwd,
    env: environmentFor(home, env),
    stdio: ['pipe', 'pipe', 'pipe'],
  });
  const exited = once(child, 'exit');
  let output = '';
  const url = await new Promise<string>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      output += stripVTControlCharacters(String(chunk));
      const address = /(http:\/\/127\.0\.0\.1:\d+)\/?\s/.exec(output)?.[1];
      if (address) resolve(`${address}/`);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    void exited.then(() => reject(new Error(`The server ended:\n${output}`)));
  });
  // Some servers print their address before they listen.
  while (child.exitCode === null && !(await fetch(url, { method: 'HEAD' }).catch(() => undefined)))
    await sleep(50);
  return { url, close: async () => void (child.kill(), await exited) };
}
