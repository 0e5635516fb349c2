import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

/** Runs a command from the package's own PATH, and ends this script with it if it fails. */
export function run(command: string, args: string[] = [], env: NodeJS.ProcessEnv = {}): void {
  const { status, error } = spawnSync(command, args, {
    stdio: 'inherit',
    env: { ...process.env, ...env },
    // On Windows, npm's commands are batch files, which need a shell.
    shell: process.platform === 'win32' && command !== process.execPath,
  });
  if (error) console.error(`Could not run ${command}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Runs shell lines side by side, and ends this script if any of them fails. */
export async function runTogether(...lines: string[]): Promise<void> {
  const exits = await Promise.all(
    lines.map((line) => once(spawn(line, { shell: true, stdio: 'inherit' }), 'exit')),
  );
  if (exits.some(([code]) => code !== 0)) process.exit(1);
}
