import { ToolError } from '../../base/tool-error.ts';
import { isFileNamed } from './file-names.ts';
import { listed } from './listed.ts';
import { crawl, type LoadedPage, type SourceFile, sourceFilesOf } from './modules.ts';
import { fileOf, isLibrary } from './source-map.ts';
import { servesStyles, styleLanguageOf } from './styles.ts';

export interface FileQuery {
  name: string;
  /** The URLs of the style sheets that the page's HTML links to. */
  styleSheets: string[];
  /** The path under which the dev server serves its root, such as `shop/`. It is no part of a path on disk. */
  basePath: string;
}

/** Finds one of the app's loaded files. A style sheet has no `text`, because only its compiled form is served. */
export async function findFile(page: LoadedPage, query: FileQuery): Promise<SourceFile> {
  const name = query.name.trim().replaceAll('\\', '/');
  const modules = await crawl(page);
  const styleUrls = [...modules.map(({ script }) => script.url).filter(servesStyles), ...query.styleSheets];
  const sheets = [...new Set(styleUrls.map(fileOf))].filter(styleLanguageOf).map((file) => ({
    file,
    text: '',
    library: isLibrary(file),
    scripts: styleUrls.filter((url) => fileOf(url) === file),
  }));
  const files = [...(await sourceFilesOf(modules)), ...sheets].filter(({ library }) => !library);
  const inRoot = (file: string): string =>
    file.startsWith(query.basePath) ? file.slice(query.basePath.length) : file;

  const exact = files.filter(({ file }) => [file, inRoot(file)].includes(name));
  const named = files.filter(({ file }) => isFileNamed(file, name) || isFileNamed(inRoot(file), name));
  const [found, ...others] = isLibrary(name) ? [] : exact.length > 0 ? exact : named;
  if (!found) throw notLoaded(name, files);
  if (others.length === 0) return found;
  const choices = listed([found, ...others].map(({ file }) => file));
  throw new ToolError('AMBIGUOUS', `${name} names ${others.length + 1} files.`, `Pass one of: ${choices}.`);
}

function notLoaded(name: string, files: SourceFile[]): ToolError {
  if (isLibrary(name))
    return new ToolError(
      'UNSUPPORTED',
      `${name} is in a library, which cannot be patched.`,
      "Patch the app's code that uses it.",
    );
  const isStyle = styleLanguageOf(name) !== undefined;
  const alike = files.filter(({ file }) => isStyle === (styleLanguageOf(file) !== undefined));
  const partial = isStyle ? ' A file that another style sheet imports cannot be patched.' : '';
  const known = alike.length > 0 ? ` It has loaded ${listed(alike.map(({ file }) => file))}.` : '';
  return new ToolError(
    'NOT_FOUND',
    `The page has not loaded a file named ${name}.${partial}`,
    `Go to the part of the app that uses it, or edit the file and call check_app.${known}`,
  );
}
