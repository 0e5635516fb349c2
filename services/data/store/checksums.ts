// LanceDB keeps no checksums, so it reads a hole that a power cut left in a data file as wrong text.
// A data file never changes after it is written. Its CRC-32 is kept in the name of an empty file, which
// cannot itself be half written.
import { createReadStream } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { pathsIn } from './table-files.ts';

export const CHECKSUM_FOLDER = '_checksums';

/** Records the checksums of a table's new data files, and removes those of files that are gone. */
export async function recordChecksums(table: string): Promise<void> {
  const [files, records] = await Promise.all([dataFilesOf(table), recordsOf(table)]);
  if (files.size > 0 && records.size === 0) await mkdir(join(table, CHECKSUM_FOLDER), { recursive: true });
  for (const [name, path] of files) {
    if (!records.has(name))
      await writeFile(join(table, CHECKSUM_FOLDER, `${name}.${await checksumOf(path)}`), '');
  }
  for (const [name, record] of records) if (!files.has(name)) await rm(record, { force: true });
}

/** The names of the data files that no longer match their checksums. A file without one is trusted. */
export async function alteredDataFiles(table: string): Promise<string[]> {
  const [files, records] = await Promise.all([dataFilesOf(table), recordsOf(table)]);
  const altered: string[] = [];
  for (const [name, path] of files) {
    const record = records.get(name);
    if (record && extname(record) !== `.${await checksumOf(path)}`) altered.push(name);
  }
  return altered;
}

async function dataFilesOf(table: string): Promise<Map<string, string>> {
  const paths = await pathsIn(join(table, 'data'));
  return new Map(paths.filter((path) => path.endsWith('.lance')).map((path) => [basename(path), path]));
}

/** The paths of the checksum files, by the names of their data files. */
async function recordsOf(table: string): Promise<Map<string, string>> {
  const paths = await pathsIn(join(table, CHECKSUM_FOLDER));
  return new Map(paths.map((path) => [basename(path, extname(path)), path]));
}

async function checksumOf(path: string): Promise<string> {
  let checksum = 0;
  for await (const chunk of createReadStream(path, { highWaterMark: 256 * 1024 }))
    checksum = crc32(chunk as Buffer, checksum);
  return checksum.toString(16);
}
