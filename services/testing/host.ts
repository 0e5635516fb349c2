import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { readHostFile } from '../base/host-file.ts';
import { builtFile } from '../base/package.ts';

export const CLI = builtFile('sightline.js');

const folders: string[] = [];
process.once('exit', () => folders.forEach((folder) => rmSync(folder, { recursive: true, force: true })));

export function tempFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'sightline-test-')));
  folders.push(folder);
  return folder;
}

/** A fresh home whose host takes free ports, loads no model, and does not read the developer's shell profile. */
export function tempHome(config: object = {}): string {
  const home = tempFolder();
  writeFileSync(
    join(home, 'config.json'),
    JSON.stringify({
      port: 0,
      bridgePort: 0,
      shellEnvironment: false,
      embeddings: { provider: 'none' },
      ...config,
    }),
  );
  return home;
}

/** With no display and no repository, so that nothing under test opens a window or calls GitHub by accident. */
export function environmentFor(home: string, extra: Record<string, string> = {}): Record<string, string> {
  // Nothing here leaves loopback, and extra certificates would add to each start what no peer pays.
  const { DISPLAY, WAYLAND_DISPLAY, NODE_EXTRA_CA_CERTS, ...inherited } = process.env;
  return {
    ...(inherited as Record<string, string>),
    SIGHTLINE_HOME: home,
    GITHUB_REPOSITORY: 'none',
    ...extra,
  };
}

interface ServeOptions {
  home?: string;
  config?: object;
  flags?: string[];
  env?: Record<string, string>;
  cwd?: string;
}

/** Runs the built `sightline serve` as a process of its own. */
export async function serve({ config, home = tempHome(config), flags = [], env, cwd }: ServeOptions = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', ...flags], {
    env: environmentFor(home, env),
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(child, 'exit');
  const close = async (signal: NodeJS.Signals = 'SIGTERM'): Promise<void> => {
    child.kill(signal);
    await exited;
  };
  while (child.exitCode === null) {
    const address = readHostFile(home);
    if (address && address.pid === child.pid) return { home, address, close };
    await sleep(20);
  }
  throw new Error(`sightline serve exited with ${child.exitCode}`);
}
