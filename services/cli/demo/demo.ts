import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import pTimeout from 'p-timeout';
import { messageOf } from '../../base/errors.ts';
import { builtFile, PACKAGE_ROOT } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';

const START_MS = 60_000;

export interface Demo {
  url: string;
  /** The copy of the demo app that is served. Saved patches are written to it. */
  folder: string;
  ended: Promise<unknown>;
  close(): Promise<void>;
}

export type DemoStart = { url: string } | { error: string };

/** Serves the demo app with Vite, in a process of its own that ends with this one. */
export async function startDemo(home: string): Promise<Demo> {
  const folder = join(home, 'demo');
  await cp(join(PACKAGE_ROOT, 'resources', 'demo'), folder, { recursive: true, force: false });
  const child = fork(builtFile('demo.worker.js'), [home], {
    cwd: folder,
    env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', NODE_ENV: 'development' },
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
  });
  const exited = once(child, 'exit');
  const close = async (): Promise<void> => {
    child.kill();
    await exited;
  };

  const answer = Promise.race([
    once(child, 'message').then(([message]) => message as DemoStart),
    exited.then(() => ({ error: 'its process ended' })),
  ]).catch((error: unknown) => ({ error: messageOf(error) }));
  const start = await pTimeout(answer, {
    milliseconds: START_MS,
    fallback: () => ({ error: `it took over ${START_MS / 1000} s` }),
  });
  if ('url' in start) return { url: start.url, folder, ended: exited, close };
  await close();
  throw new ToolError(
    'UNAVAILABLE',
    `The demo did not start: ${start.error}.`,
    `Delete ${folder} and try again.`,
  );
}
