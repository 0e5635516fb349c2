import { existsSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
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
  return which.sync('weed', { nothrow: true }) ?? fromCondaForge('seaweedfs', 'weed', 'SeaweedFS');
}

/** A Node.js that is new enough for Angular and Nuxt. */
export function ensureNewerNode(): string {
  return parseInt(process.versions.node) >= 24
    ? process.execPath
    : fromCondaForge('nodejs=24', 'node', 'Node.js 24');
}

/** Installs the shops of `e2e/apps/stacks`. npm leaves out the optional packages that its own Node.js cannot run. */
export function installStacks(): void {
  const node = ensureNewerNode();
  run(node, ['scripts/install.js', 'e2e/apps/stacks'], {
    PATH: dirname(node) + delimiter + (process.env.PATH ?? ''),
  });
}

function fromCondaForge(spec: string, program: string, name: string): string {
  const prefix = join(CACHE, program);
  const executable = join(prefix, 'bin', program);
  if (existsSync(executable)) return executable;
  if (!which.sync('micromamba', { nothrow: true })) {
    throw new Error(
      `The tests need ${name}. Put its "${program}" on the PATH, or install micromamba to have it fetched.`,
    );
  }
  console.log(`Installing ${name} from conda-forge.`);
  run('micromamba', ['create', '-y', '-q', '-p', prefix, '-c', 'conda-forge', spec]);
  return executable;
}
