import { createHash } from 'node:crypto';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { looksMinified } from '../../services/data/project/skips.ts';

const PACKAGES = join(PACKAGE_ROOT, 'node_modules');
const MIN_BYTES = 500;
const MAX_BYTES = 50_000;

const digest = (text: string): string => createHash('sha1').update(text).digest('hex');

/** Real code: the installed packages' JavaScript and TypeScript files, each once, in a fixed random order. */
export function* corpus(): Generator<string, never> {
  const paths = readdirSync(PACKAGES, { recursive: true, encoding: 'utf8' })
    .filter((path) => /(?<!\.min)\.[cm]?[jt]sx?$/.test(path) && !path.includes('node_modules'))
    .map((path) => ({ path, order: digest(path) }))
    .sort((a, b) => (a.order < b.order ? -1 : 1));
  const seen = new Set<string>();
  for (const { path } of paths) {
    const stats = statSync(join(PACKAGES, path));
    if (!stats.isFile() || stats.size < MIN_BYTES || stats.size > MAX_BYTES) continue;
    const text = readFileSync(join(PACKAGES, path), 'utf8');
    if (seen.has(digest(text)) || looksMinified(text.split('\n'))) continue;
    seen.add(digest(text));
    yield path;
  }
  throw new Error('The installed packages hold too little code.');
}

/** Copies the next files of the corpus into a project, and gives their new paths. */
export function addFiles(files: Iterator<string, never>, count: number, project: string): string[] {
  return Array.from({ length: count }, () => {
    const { value: path } = files.next();
    const copy = join(project, path);
    mkdirSync(dirname(copy), { recursive: true });
    copyFileSync(join(PACKAGES, path), copy);
    return copy;
  });
}
