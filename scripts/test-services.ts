import { existsSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { PACKAGE_ROOT } from '../services/base/package.ts';
import { downloadModel } from '../services/data/models/model-files.ts';
import { run } from './run.ts';

const CACHE = join(PACKAGE_ROOT, '.cache');

export const TEST_MODEL = {
  model: 'Xenova/all-MiniLM-L6-v2',
  folder: join(CACHE, 'models', 'all-MiniLM-L6-v2'),
};

/** Downloads the embedding model once, for all tests and benchmarks. */
export function ensureTestModel(): Promise<void> {
  return downloadModel(TEST_MODEL);
}

/** The SeaweedFS executable, a real S3 server for the tests of team storage. */
export function ensureSeaweed(): string {
  const prefix = join(CACHE, 'seaweedfs');
  const executable = which.sync('weed', { nothrow: true }) ?? join(prefix, 'bin', 'weed');
  if (existsSync(executable)) return executable;
  if (!which.sync('micromamba', { nothrow: true })) {
    throw new Error(
      'The tests need SeaweedFS. Put "weed" on the PATH, or install micromamba to have it fetched.',
    );
  }
  console.log('Installing SeaweedFS from conda-forge.');
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', 'seaweedfs']);
  return executable;
}
