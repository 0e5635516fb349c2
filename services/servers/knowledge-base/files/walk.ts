import { type Dirent, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode } from '../../../base/errors.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { IGNORE_FILES, IgnoreRules, isLinkedWorktree } from '../../../data/project/ignore-rules.ts';
import { skipByName, type SkipCause } from '../../../data/project/skips.ts';

export const MAX_FILES = 100_000;

/** Sightline's own folder in a project. Its mirror of GitHub is indexed although git ignores it. */
const OWN_FOLDER = '.sightline/';
const MIRROR = /^\.sightline\/(github\/((issues|releases)\/(.*(\/|\.md))?)?)?$/;

export interface Listing {
  /**
   * Maps each project-relative path, with forward slashes, to a value that changes when the file
   * does.
   */
  stamps: Map<string, string>;
  skipped: Map<string, SkipCause>;
  folders: string[];
  /** The ignored files and folders. The contents of an ignored folder are not listed. */
  ignored: Set<string>;
  /** The walk stopped at MAX_FILES. */
  overflowed: boolean;
}

export function stampOf(stats: { size: number; mtimeMs: number; ctimeMs: number }): string {
  return `${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}`;
}

/** Lists the files that may be indexed, without opening them. The folder `excluded` is skipped. */
export function walk(root: string, excluded: string): Listing {
  const listing: Listing = {
    stamps: new Map(),
    skipped: new Map(),
    folders: [],
    ignored: new Set(),
    overflowed: false,
  };

  function visitFolder(prefix: string, inherited: IgnoreRules): void {
    const folder = join(root, prefix.slice(0, -1));
    if (folder === excluded) return;
    const entries = readdirSync(folder, { withFileTypes: true });
    const names = new Set(entries.map(({ name }) => name));
    if (prefix && names.has('.git') && isLinkedWorktree(folder)) return;
    listing.folders.push(prefix);

    const ignoreFiles = IGNORE_FILES.filter((name) => names.has(name)).map((name) => join(folder, name));
    const rules = inherited.within(prefix, ignoreFiles);
    for (const entry of entries) {
      listing.overflowed = listing.stamps.size + listing.skipped.size + listing.folders.length > MAX_FILES;
      if (listing.overflowed) return;
      const source = prefix + entry.name + (entry.isDirectory() ? '/' : '');
      // Ignore files never go into `ignored`, because the watcher must report changes to them.
      if (IGNORE_FILES.includes(entry.name)) continue;
      if (source.startsWith(OWN_FOLDER) ? !MIRROR.test(source) : rules.ignores(entry.name, source)) {
        listing.ignored.add(prefix + entry.name);
        continue;
      }
      try {
        visit(entry, source, rules);
      } catch (error) {
        if (error instanceof ToolError) throw error;
        if (!hasCode(error, 'ENOENT')) listing.skipped.set(source, 'unreadable');
      }
    }
  }

  function visit(entry: Dirent, source: string, rules: IgnoreRules): void {
    if (entry.isDirectory()) visitFolder(source, rules);
    // A symlink's target is outside the project, ignored, or already indexed under its real name.
    else if (entry.isSymbolicLink()) listing.skipped.set(source, 'symlink');
    else if (entry.isFile()) {
      const stats = lstatSync(join(root, source));
      const cause = skipByName(source, stats.size);
      if (cause) listing.skipped.set(source, cause);
      else listing.stamps.set(source, stampOf(stats));
    }
  }

  visitFolder('', IgnoreRules.above(root));
  return listing;
}
