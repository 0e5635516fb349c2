// Plain JavaScript with no imports from npm, since this runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

process.chdir(process.argv[2] ?? '.');

/** @typedef {{ version?: string, optional?: boolean, packages?: Record<string, Manifest> }} Manifest */

/** @returns {Manifest} */
const readManifest = (/** @type {string} */ path) =>
  existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};

const upToDate = Object.entries(readManifest('package-lock.json').packages ?? {}).every(
  ([folder, { version, optional }]) =>
    !folder || optional || readManifest(`${folder}/package.json`).version === version,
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
