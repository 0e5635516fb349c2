// Gives the host the same variables whoever starts it. Some MCP clients strip the environment, and a program that
// is opened from the desktop never had the shell's.
import { delimiter, join } from 'node:path';
import { parse } from 'dotenv';
import { readTextFile } from '../base/files/text-file.ts';
import { ACCESS_VARIABLES, DISPLAY_VARIABLES, LAUNCHED_VARIABLE } from '../base/variables.ts';
import { Settings } from '../core/settings/settings.ts';
import { readLoginShell } from './login-shell.ts';

/** These describe one process, or would change how this one and its children start. */
const NOT_TAKEN = /^(_|PWD|OLDPWD|SHLVL|TERM|NODE_OPTIONS|ELECTRON_RUN_AS_NODE|SIGHTLINE_\w+)$/;

export function environmentFile(home: string): string {
  return join(home, '.env');
}

/** Whether a shim or a script has started this process. */
export function wasLaunched(): boolean {
  return process.env[LAUNCHED_VARIABLE] !== undefined;
}

/** Fills in what `process.env` lacks: first from `.env` in the home folder, then from the login shell. */
export async function completeEnvironment(home: string, asksShell = wasLaunched()): Promise<void> {
  Reflect.deleteProperty(process.env, LAUNCHED_VARIABLE);
  // A client that is asked to pass on a variable which it lacks sends an empty one. X11 and OpenSSL would take that
  // for a path.
  for (const name of [...DISPLAY_VARIABLES, ...ACCESS_VARIABLES])
    if (process.env[name] === '') Reflect.deleteProperty(process.env, name);
  // Node 20's own parser misreads the name that follows a line of spaces.
  fillIn(parse(readTextFile(environmentFile(home)).replace(/^\uFEFF/, '')));
  if (asksShell && new Settings(home, {}).current.shellEnvironment) fillIn(await readLoginShell());
}

function fillIn(variables: NodeJS.ProcessEnv): void {
  for (const [name, value] of Object.entries(variables)) {
    if (!value || NOT_TAKEN.test(name)) continue;
    const own = process.env[name];
    if (!own) process.env[name] = value;
    else if (name === 'PATH')
      process.env.PATH = [...new Set([own, value].flatMap((list) => list.split(delimiter)))].join(delimiter);
  }
}
