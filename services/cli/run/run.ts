import { once } from 'node:events';
import { constants } from 'node:os';
import { isatty } from 'node:tty';
import spawn from 'cross-spawn';
import pTimeout from 'p-timeout';
import { hasCode, messageOf } from '../../base/errors.ts';
import { HostLink } from './host-link.ts';
import { followLines } from './output-lines.ts';

const SIGNALS = ['SIGINT', 'SIGQUIT', 'SIGTERM', 'SIGHUP'] as const;
/** A terminal sends these to the command as well, and many servers skip their clean-up on a second one. */
const FROM_KEYS: string[] = ['SIGINT', 'SIGQUIT'];
/** A process that the command leaves behind can keep the pipes open for ever. */
const DRAIN_MS = 2000;
/** The exit codes that a shell gives for a command that it cannot find, or cannot run. */
const [NOT_FOUND, NOT_RUNNABLE] = [127, 126];

/** Runs a command as the shell would, and sends a copy of its output to the host. */
export async function run(command: string, args: string[]): Promise<void> {
  const child = spawn(command, args, { stdio: ['inherit', 'pipe', 'pipe'], env: environment() });
  const link = new HostLink([command, ...args].join(' '));
  for (const name of ['stdout', 'stderr'] as const) {
    const output = child[name];
    if (!output) continue;
    output.pipe(process[name], { end: false });
    // The command learns that its reader has gone, as it would in `COMMAND | head`.
    process[name].on('error', () => output.destroy());
    followLines(output, (lines) => link.add(name, lines));
  }
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      if (!isatty(0) || !FROM_KEYS.includes(signal)) child.kill(signal);
    });
  }

  const closed = new Promise((resolve) => child.once('close', resolve));
  const status = await once(child, 'exit').then(
    ([code, signal]) => (code ?? signal) as number | NodeJS.Signals,
    (error: unknown) => {
      const isMissing = hasCode(error, 'ENOENT');
      console.error(
        `Sightline could not run "${command}": ${isMissing ? 'command not found' : messageOf(error)}.`,
      );
      return isMissing ? NOT_FOUND : NOT_RUNNABLE;
    },
  );
  for (const signal of SIGNALS) process.removeAllListeners(signal);
  // A slow reader, such as a pager, must still get the end of the output.
  do await pTimeout(closed, { milliseconds: DRAIN_MS, message: false });
  while (process.stdout.writableNeedDrain || process.stderr.writableNeedDrain);
  child.stdout?.destroy();
  child.stderr?.destroy();
  await link.close(status);

  process.exitCode = typeof status === 'number' ? status : 128 + constants.signals[status];
  // A shell stops a script on Ctrl+C only if the command died of the signal itself.
  if (SIGNALS.some((signal) => signal === status)) process.kill(process.pid, status);
}

/** The command writes to a pipe, so it has to be told that the terminal behind the pipe shows colours. */
function environment(): NodeJS.ProcessEnv {
  const depth = process.stdout.isTTY ? process.stdout.getColorDepth() : 1;
  const level = { 4: '1', 8: '2', 24: '3' }[depth];
  return level ? { FORCE_COLOR: level, CLICOLOR_FORCE: '1', ...process.env } : process.env;
}
