import { execFile } from 'node:child_process';
import { CLI, environmentFor } from './host.ts';

interface RunOptions {
  input?: string;
  cwd?: string;
  env?: Record<string, string>;
}

/** Runs the built `sightline` to its end. */
export function sightline(home: string, args: string[], { input = '', cwd, env }: RunOptions = {}) {
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { env: environmentFor(home, env), cwd, maxBuffer: Infinity };
    const child = execFile(process.execPath, [CLI, ...args], options, (_, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    child.stdin?.on('error', () => undefined).end(input);
  });
}
