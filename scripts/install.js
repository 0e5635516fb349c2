// Plain JavaScript with no imports from npm, since this runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

process.chdir(process.argv[2] ?? '.');

/** @typedef {{ version?: string, optional?: boolean, link?: boolean, packages?: Record<string, Manifest> }} Manifest */

/** @returns {Manifest} */
const readManifest = (/** @type {string} */ path) =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};

// A workspace's link has no version in the lock file, and nothing in the build goes through it.
const upToDate = Object.entries(readManifest('package-lock.json').packages ?? {}).every(
  ([folder, { version, optional, link }]) =>
    !folder || optional || link || readManifest(`${folder}/package.json`).version === version,
);

if (!upToDate) {
  console.log('Installing dependencies.');
  const command = existsSync('node_modules') ? 'npm install --no-save' : 'npm ci';
  const { status } = spawnSync(`${command} --include=dev --no-audit --no-fund --loglevel=error`, {
    shell: true,
    stdio: 'inherit',
  });
  process.exitCode = status ?? 1;
}
