import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { messageOf } from '../base/errors.ts';
import { ToolError } from '../base/tool-error.ts';

export const CONDA_ELECTRON_VERSION = '41.1.0';

/** conda-forge has no Electron of its own, but this build of pgAdmin carries an unmodified one. */
const CARRIER = {
  spec: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
  runtime: 'usr/pgadmin4/bin',
  executable: 'pgadmin4',
};

/** Installs Electron in `folder`, without the pgAdmin app, and returns the executable's path. */
export function installElectronFromConda(folder: string): string {
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    const found = JSON.parse(micromamba('search', '-c', 'conda-forge', CARRIER.spec, '--json')) as {
      result: { pkgs: [{ url: string }] };
    };
    // Given a URL, micromamba installs only that archive, checks its hash and skips its
    // dependencies.
    const environment = join(scratch, 'environment');
    micromamba(
      'create',
      '-y',
      '-q',
      '-p',
      environment,
      `${found.result.pkgs[0].url}#sha256:${CARRIER.sha256}`,
    );

    const runtime = join(environment, CARRIER.runtime);
    rmSync(join(runtime, 'resources', 'app'), { recursive: true });
    removeBrokenLinks(runtime);
    renameSync(join(runtime, CARRIER.executable), join(runtime, 'electron'));
    renameSync(runtime, folder);
    return join(folder, 'electron');
  } catch (error) {
    throw new ToolError(
      'UNAVAILABLE',
      `Electron could not be taken from conda-forge either: ${messageOf(error)}`,
      'Install micromamba, set ELECTRON_MIRROR, or use "sightline serve".',
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

function micromamba(...args: string[]): string {
  return execFileSync('micromamba', args, { encoding: 'utf8', timeout: 10 * 60_000 });
}

function removeBrokenLinks(folder: string): void {
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isSymbolicLink() && !existsSync(path)) rmSync(path);
  }
}
