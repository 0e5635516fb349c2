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

/** Lists the paths in a folder, or none if the folder does not exist. */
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

/**
 * Lists the data files that no version refers to. A manifest contains its files' names as plain
 * text.
 */
export async function unusedDataFiles(table: string): Promise<string[]> {
  const manifests = await Promise.all((await manifestsOf(table)).map(({ path }) => readFile(path)));
  const files = await pathsIn(join(table, 'data'));
  return files.filter((path) => !manifests.some((manifest) => manifest.includes(basename(path))));
}

/** Calls fsync on a table's files, which LanceDB never does. */
export async function syncTable(table: string): Promise<void> {
  const entries = await readdir(table, { recursive: true, withFileTypes: true });
  for (const entry of entries) {
    // Windows cannot open a folder to sync it, and nothing reads a .txn file after its commit.
    if (entry.isDirectory() ? process.platform === 'win32' : entry.name.endsWith('.txn')) continue;
    const file = await open(join(entry.parentPath, entry.name), entry.isDirectory() ? 'r' : 'r+');
    await file.sync().finally(() => file.close());
  }
}
