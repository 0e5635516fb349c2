import { spawn } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { builtFile } from '../base/package.ts';
import { tryLock } from '../base/process-lock.ts';
import { ToolError } from '../base/tool-error.ts';
import { LAUNCHED_VARIABLE } from '../base/variables.ts';

const START_TIMEOUT_MS = 50_000;
const POLL_MS = 10;

/**
 * Repeats `reach` until it returns a connection, and starts a detached host if none runs. If
 * several processes do this at once, one starts the host and the others wait for it.
 */
export async function reachOrLaunch<Connection>(
  home: string,
  reach: () => Promise<Connection | undefined>,
  deny: string[] = [],
): Promise<Connection> {
  const deadline = Date.now() + START_TIMEOUT_MS;
  const logPath = join(home, 'launch.log');
  let release: (() => void) | undefined;
  let launched: { ended: boolean } | undefined;
  try {
    while (Date.now() < deadline) {
      const hadEnded = launched?.ended;
      const connection = await reach();
      if (connection) return connection;

      // A host that holds its lock but cannot be reached is still starting, or still stopping.
      if (release && !(launched && !hadEnded) && !(await isHostLockHeld(home))) {
        if (launched) throw launchFailure(readFileSync(logPath, 'utf8').trim().slice(-2000));
        launched = launch(home, logPath, deny);
      }
      const isWaiting = release !== undefined || !(release = await tryLock(home, 'start'));
      if (isWaiting) await sleep(POLL_MS);
    }
    throw launchFailure(`it did not answer within ${START_TIMEOUT_MS / 1000} s.`);
  } finally {
    release?.();
  }
}

export async function isHostLockHeld(home: string): Promise<boolean> {
  const release = await tryLock(home, 'host');
  release?.();
  return release === undefined;
}

/** With no command, `sightline` opens the app where there is a display, and otherwise serves. */
function launch(home: string, logPath: string, deny: string[]): { ended: boolean } {
  const state = { ended: false };
  const output = openSync(logPath, 'w', 0o600);
  spawn(process.execPath, [builtFile('sightline.js'), ...deny.flatMap((effect) => ['--deny', effect])], {
    detached: true,
    stdio: ['ignore', output, output],
    env: { ...process.env, SIGHTLINE_HOME: home, [LAUNCHED_VARIABLE]: '1' },
    windowsHide: true,
  })
    .on('exit', () => (state.ended = true))
    .on('error', () => (state.ended = true))
    .unref();
  closeSync(output);
  return state;
}

function launchFailure(cause: string): ToolError {
  return new ToolError(
    'UNAVAILABLE',
    `Sightline could not start: ${cause}`,
    'Run "sightline" to see it start.',
  );
}
