import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { PACKAGE_ROOT } from '../base/package.ts';
import { environmentFor } from './host.ts';

interface RunOptions {
  home: string;
  project?: string;
}

/** What Node printed. Rejects if it fails, and never settles if it does not exit by itself. */
export async function runNode({ home, project = home }: RunOptions, args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, args, { cwd: project, env: environmentFor(home) }))
    .stdout;
}

/** Runs one of `examples/` in a project, against the built package. */
export function runExample(place: RunOptions, name: string, ...args: string[]): Promise<string> {
  const tsx = join(PACKAGE_ROOT, 'node_modules/tsx/dist/cli.mjs');
  return runNode(place, [tsx, join(PACKAGE_ROOT, 'examples', `${name}.ts`), ...args]);
}
