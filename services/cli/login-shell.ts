import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { homedir, userInfo } from 'node:os';
import { basename } from 'node:path';

const TIMEOUT_MS = 5000;
const MAX_OUTPUT = 4_000_000;

/**
 * Returns the variables that a new terminal would have, or none if the shell fails or is slow. Windows keeps them
 * in the registry, and not in a shell's profile.
 */
export function readLoginShell(platform = process.platform): Promise<NodeJS.ProcessEnv> {
  const shell = platform === 'win32' ? undefined : process.env.SHELL || accountShell();
  if (!shell) return Promise.resolve({});
  // A profile may print text of its own, and may leave a daemon that holds the output open.
  const mark = randomUUID();
  const flags = /^t?csh$/.test(basename(shell)) ? ['-i', '-c'] : ['-i', '-l', '-c'];
  const child = spawn(shell, [...flags, `echo ${mark}; /usr/bin/env -0; echo ${mark}`], {
    cwd: homedir(),
    // In a session of its own, an interactive shell cannot take over a terminal.
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  return new Promise((resolve) => {
    let output = '';
    const finish = (listing = ''): void => {
      clearTimeout(timer);
      child.stdout.destroy();
      child.kill('SIGKILL');
      const pairs = listing.split('\0').map((line) => /^(\w+)=(.*)$/s.exec(line.trimStart())?.slice(1) ?? []);
      resolve(Object.fromEntries(pairs.filter(({ length }) => length > 0)) as NodeJS.ProcessEnv);
    };
    const timer = setTimeout(finish, TIMEOUT_MS);
    child.on('error', () => finish()).on('close', () => finish());
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      output += text;
      const parts = output.split(mark);
      if (parts.length > 2) finish(parts[1]);
      else if (output.length > MAX_OUTPUT) finish();
    });
  });
}

function accountShell(): string | undefined {
  try {
    return userInfo().shell ?? undefined;
  } catch {
    // A container's user may have no account.
    return undefined;
  }
}
