import { open, readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { hasCode } from '../../base/errors.ts';
import { isRecord, tryParseJson } from '../../base/json/json.ts';

/** Every manifest and data file of Lance's ends in these bytes. */
const MAGIC = 'LANC';
/** A manifest's name counts down from this number, so that the newest is listed first. */
const LAST_NUMBER = 2n ** 64n - 1n;

export interface ManifestFile {
  path: string;
  version: number;
}

/** The paths in a folder, which need not exist. */
export async function pathsIn(folder: string): Promise<string[]> {
  try {
    return (await readdir(folder)).map((name) => join(folder, name));
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return [];
    throw error;
  }
}

/** Newest first. */
export async function manifestsOf(table: string): Promise<ManifestFile[]> {
  return (await pathsIn(join(table, '_versions')))
    .filter((path) => /^\d{20}\.manifest$/.test(basename(path)))
    .map((path) => ({ path, version: Number(LAST_NUMBER - BigInt(basename(path, '.manifest'))) }))
    .sort((a, b) => b.version - a.version);
}

export async function isTorn({ path }: ManifestFile): Promise<boolean> {
  return (await readFile(path)).subarray(-MAGIC.length).toString('latin1') !== MAGIC;
}

/** LanceDB notes the latest version in this file after each commit, and starts its search there. */
export function hintPathOf(table: string): string {
  return join(table, '_versions', 'latest_version_hint.json');
}

export async function hintedVersion(table: string): Promise<number | undefined> {
  const hint = tryParseJson(await readFile(hintPathOf(table), 'utf8').catch(() => ''));
  return isRecord(hint) && typeof hint.version === 'number' ? hint.version : undefined;
}

/** The data files that no version names. A manifest holds the names of its files as plain text. */
export async function unusedDataFiles(table: string): Promise<string[]> {
  const manifests = await Promise.all((await manifestsOf(table)).map(({ path }) => readFile(path)));
  const files = await pathsIn(join(table, 'data'));
  return files.filter((path) => !manifests.some((manifest) => manifest.includes(basename(path))));
}

/** Has the operating system write a table's files to the disk, which LanceDB never asks for. */
export async function syncTable(table: string): Promise<void> {
  const entries = await readdir(table, { recursive: true, withFileTypes: true });
  for (const entry of entries) {
    // Windows cannot open a folder, and nothing reads a transaction after its commit.
    if (entry.isDirectory() ? process.platform === 'win32' : entry.name.endsWith('.txn')) continue;
    const file = await open(join(entry.parentPath, entry.name), entry.isDirectory() ? 'r' : 'r+');
    await file.sync().finally(() => file.close());
  }
}
