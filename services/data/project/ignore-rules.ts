import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { hasCode, messageOf } from '../../base/errors.ts';
import { ToolError } from '../../base/tool-error.ts';
import { commonGitFolder, gitFolder } from './git-folder.ts';

/** These are never a project's own files, so they are ignored even without a `.gitignore`. */
const ALWAYS_IGNORED = new Set([
  '.git',
  '.hg',
  '.svn',
  '.DS_Store',
  '.venv',
  '__pycache__',
  'node_modules',
  'bower_components',
]);
export const IGNORE_FILES = ['.gitignore', '.sightlineignore'];

const SAVE_AS_UTF8 = 'Save it as UTF-8. Windows PowerShell writes UTF-16 unless given -Encoding utf8.';

interface Layer {
  patterns: Ignore;
  /** Converts a project-relative path to one relative to the folder of the ignore file. */
  localPath: (source: string) => string;
}

/** The ignore rules that apply to one folder. As in git, the nearest file with a match decides. */
export class IgnoreRules {
  readonly #layers: Layer[];

  constructor(layers: Layer[] = []) {
    this.#layers = layers;
  }

  /** Returns the rules that a project inherits from the repository around it. */
  static above(root: string): IgnoreRules {
    const folders = foldersUpToRepository(root);
    const [repository] = folders;
    if (!repository) return new IgnoreRules();
    const sources = [
      { folder: repository, file: join(commonGitFolder(repository), 'info', 'exclude') },
      ...folders.slice(0, -1).map((folder) => ({ folder, file: join(folder, '.gitignore') })),
    ];
    const layers = sources.flatMap(({ folder, file }): Layer[] => {
      const prefix = folder === root ? '' : `${relative(folder, root).replaceAll(sep, '/')}/`;
      const patterns = readPatterns([file]);
      // If these patterns ignore the project itself, they are dropped: the user chose that folder.
      return prefix && patterns.ignores(prefix) ? [] : [{ patterns, localPath: (source) => prefix + source }];
    });
    return new IgnoreRules(layers.reverse());
  }

  /**
   * Adds a folder's own ignore files. `prefix` is its project-relative path, with a trailing slash.
   */
  within(prefix: string, files: string[]): IgnoreRules {
    if (files.length === 0) return this;
    const patterns = readPatterns(files);
    return new IgnoreRules([
      { patterns, localPath: (source) => source.slice(prefix.length) },
      ...this.#layers,
    ]);
  }

  /** For a folder, `source` must end in a slash. */
  ignores(name: string, source: string): boolean {
    if (ALWAYS_IGNORED.has(name)) return true;
    for (const { patterns, localPath } of this.#layers) {
      const { ignored, unignored } = patterns.test(localPath(source));
      if (ignored || unignored) return ignored;
    }
    return false;
  }
}

/** A second checkout inside the project would put every file in the index twice. */
export function isLinkedWorktree(folder: string): boolean {
  return existsSync(join(gitFolder(folder), 'commondir'));
}

function readPatterns(files: string[]): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(files.flatMap(linesOf));
}

/**
 * Throws if the ignore file cannot be read, because skipping it would index what its author meant
 * to keep out.
 */
function linesOf(path: string): string[] {
  const refusal = (cause: string, step: string): ToolError =>
    new ToolError('INVALID_ARGUMENT', `${path} ${cause}, so nothing is indexed or searched.`, step);
  let text: string;
  try {
    if (!existsSync(dirname(path)) || !lstatSync(path, { throwIfNoEntry: false })) return [];
    // Opening a named pipe would never return.
    if (!statSync(path).isFile()) throw new Error('it is not a file');
    text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(path));
  } catch (error) {
    throw hasCode(error, 'ERR_ENCODING_INVALID_ENCODED_DATA')
      ? refusal('is not UTF-8 text', SAVE_AS_UTF8)
      : refusal(`cannot be read (${messageOf(error)})`, 'Make it a readable file, or remove it.');
  }
  if (text.includes('\0')) throw refusal('is not UTF-8 text: it holds NUL bytes', SAVE_AS_UTF8);
  return text.split(/\r\n?|\n/);
}

/** Lists the folders from the repository's root down to `folder`, or none outside a repository. */
function foldersUpToRepository(folder: string): string[] {
  if (existsSync(join(folder, '.git'))) return [folder];
  const above = dirname(folder) === folder ? [] : foldersUpToRepository(dirname(folder));
  return above.length > 0 ? [...above, folder] : [];
}
