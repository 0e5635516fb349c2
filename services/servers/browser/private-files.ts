import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join, relative, sep } from 'node:path';
import { isInside, realPathOf } from '../../base/files/real-path.ts';
import { IGNORE_FILES, IgnoreRules } from '../../data/project/ignore-rules.ts';
import { holdsPrivateKey, skipByName } from '../../data/project/skips.ts';
import type { BrowserDependencies } from './dependencies.ts';

const EXAMINED_BYTES = 256 * 1024;

/**
 * Returns the reason that a file is private, or undefined. Symlinks in both paths must already be
 * resolved.
 */
export async function whyPrivate(
  { home, secrets }: Pick<BrowserDependencies, 'home' | 'secrets'>,
  project: string,
  file: string,
): Promise<string | undefined> {
  if (!isInside(project, file)) return 'it is outside the project';
  if (isInside(realPathOf(home), file)) return "it is in Sightline's own folder";
  const steps = relative(project, file).split(sep);
  // Some clients start in the user's home, whose hidden folders hold every other program's keys.
  const isUsers = isInside(project, realPathOf(homedir())) && steps.some((step) => step.startsWith('.'));
  if (isUsers || skipByName(steps.join('/'), 0) === 'secret') return 'files of that name hold secrets';
  const ignored = whyIgnored(project, steps);
  if (ignored) return ignored;
  const text = await startOf(file);
  const holdsSecret = !text.includes('\0') && (holdsPrivateKey(text) || secrets.mask(text) !== text);
  return holdsSecret ? 'it holds a secret' : undefined;
}

function whyIgnored(project: string, steps: string[]): string | undefined {
  try {
    let rules = IgnoreRules.above(project);
    let prefix = '';
    for (const [index, name] of steps.entries()) {
      const files = IGNORE_FILES.map((ignoreFile) => join(project, prefix, ignoreFile));
      rules = rules.within(prefix, files.filter(existsSync));
      prefix += index < steps.length - 1 ? `${name}/` : name;
      if (rules.ignores(name, prefix)) return 'the project ignores it';
    }
    return undefined;
  } catch {
    return 'an ignore file that may name it cannot be read';
  }
}

async function startOf(path: string): Promise<string> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(EXAMINED_BYTES), 0, EXAMINED_BYTES, 0);
    return buffer.toString('utf8', 0, bytesRead);
  } finally {
    await file.close();
  }
}
