// Gives each declaration of a page's style sheet its place in source, or says why it has none.
import { isAbsolute, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { lineAt } from '../../../base/text/text.ts';
import { sourceFilesOf } from '../modules.ts';
import { fileOf, isLibrary, parseMap, readDataUrl } from '../source-map.ts';
import { compiledDeclarations, type Declaration } from './declarations.ts';
import { isMinified } from './functions.ts';
import { placeIn, ProjectFiles } from './project-files.ts';
import { findInLiterals, literalsIn } from './style-literals.ts';
import { findWritten, writtenIn, writtenWithImports } from './style-sources.ts';
import type { InspectedPage, SourceLocation, Sheet, SheetPosition } from './types.ts';

/** The place of one declaration of a sheet. `declaration` is missing where the sheet could not be parsed. */
type Locator = (
  position: SheetPosition,
  declaration?: Declaration,
) => Promise<SourceLocation | undefined> | SourceLocation | undefined;

export async function placeDeclarations(
  page: InspectedPage,
  sheets: { sheet: Sheet; positions: SheetPosition[] }[],
): Promise<SourceLocation[][]> {
  // A linked sheet is a module to Vite as well, and may be the only one that tells where its root is.
  const linked = sheets.flatMap(({ sheet }) => (sheet.kind === 'linked' ? sheet.url : []));
  const files = new ProjectFiles(page, linked);
  return Promise.all(sheets.map(({ sheet, positions }) => placeInSheet(files, sheet, positions)));
}

async function placeInSheet(
  files: ProjectFiles,
  sheet: Sheet,
  positions: SheetPosition[],
): Promise<SourceLocation[]> {
  const compiled = compiledDeclarations(sheet.text);
  const byMap = await mapLocator(files, sheet, compiled);
  let otherwise: Promise<Locator> | undefined;
  return Promise.all(
    positions.map(async (position) => {
      const declaration = compiled.find(
        ({ line, column }) => line === position.line + 1 && column === position.column + 1,
      );
      const place =
        (await byMap?.(position, declaration)) ??
        (await (
          await (otherwise ??= locatorFor(files, sheet, compiled))
        )(position, declaration));
      const what = sheet.kind === 'constructed' ? 'a constructed style sheet' : 'a <style> element';
      return place ?? { text: `unknown (${what} whose text is in no source file)`, library: false };
    }),
  );
}

async function mapOf(files: ProjectFiles, { mapUrl, url, viteId }: Sheet): Promise<TraceMap | undefined> {
  const base =
    viteId && isAbsolute(viteId)
      ? pathToFileURL(viteId.split('?')[0] ?? '').href
      : url || files.page.documentUrl;
  if (!mapUrl || !URL.canParse(mapUrl, base)) return undefined;
  if (mapUrl.startsWith('data:')) return parseMap(await readDataUrl(mapUrl).catch(() => ''), base);
  const address = new URL(mapUrl, base).href;
  return parseMap((await files.script(address))?.text ?? '', address);
}

async function mapLocator(
  files: ProjectFiles,
  sheet: Sheet,
  compiled: Declaration[],
): Promise<Locator | undefined> {
  const map = await mapOf(files, sheet);
  if (!map) return undefined;
  const nameOf = async (source: string): Promise<string> => {
    if (source.startsWith('file:///')) return files.nameOf(fileURLToPath(source));
    const [path, root] = [fileOf(source), await files.root()];
    return root && `/${path}`.startsWith(`${root}/`) ? files.nameOf(`/${path}`) : path;
  };
  return async ({ line, column }, declaration) => {
    const found = originalPositionFor(map, { line: line + 1, column });
    if (found.source === null) return undefined;
    const [file, content] = [await nameOf(found.source), sourceContentFor(map, found.source)];
    // Some maps have a position only for each rule, so the line is checked against the source.
    const text = content?.split('\n', found.line)[found.line - 1];
    if (!content || !declaration || text?.includes(declaration.property)) return placeIn(file, found.line);
    const written = findWritten(declaration, compiled, writtenIn(file, content));
    return written && placeIn(file, written.line);
  };
}

async function locatorFor(files: ProjectFiles, sheet: Sheet, compiled: Declaration[]): Promise<Locator> {
  if (sheet.viteId) return fileLocator(files, sheet.viteId, sheet, compiled);
  if (sheet.kind === 'linked') return linkLocator(files, sheet, compiled);
  const document = sheet.kind === 'inline' ? await files.document() : undefined;
  if (!document) return literalLocator(files, compiled);
  const start = onlyLineOf(document.text.replaceAll('\r\n', '\n'), sheet.text);
  if (start !== undefined) return ({ line }) => document.placeAt(start + line);
  const written = writtenIn('.html', document.text);
  const inLiterals = await literalLocator(files, compiled);
  return (position, declaration) => {
    const found = declaration && findWritten(declaration, compiled, written);
    return found ? document.placeAt(found.line) : inLiterals(position, declaration);
  };
}

async function fileLocator(
  files: ProjectFiles,
  id: string,
  sheet: Sheet,
  compiled: Declaration[],
): Promise<Locator> {
  const [path = '', query] = id.split('?');
  const file = await files.nameOf(path);
  if ((await files.read(path)) === sheet.text) return ({ line }) => placeIn(file, line + 1);
  const block = path.endsWith('.vue') ? Number(new URLSearchParams(query).get('index') ?? 0) : undefined;
  const written = await writtenWithImports(files, path, block);
  const why = written ? 'generated from it, line unknown' : 'no source map, line unknown';
  return async (_, declaration) => {
    const found = declaration && findWritten(declaration, compiled, written ?? []);
    return found
      ? placeIn(await files.nameOf(found.path), found.line)
      : { text: `${file} (${why})`, library: isLibrary(file) };
  };
}

async function linkLocator(files: ProjectFiles, sheet: Sheet, compiled: Declaration[]): Promise<Locator> {
  const { url, text } = sheet;
  if (!/^https?:/.test(url))
    return () => ({ text: 'unknown (a style sheet with no address)', library: false });
  const isOwn = URL.parse(url)?.origin === URL.parse(files.page.url)?.origin;
  const file = isOwn ? fileOf(url) : url;
  if (isOwn && files.isVite) {
    // Vite compiles a linked sheet too, unless it lies in `public/`.
    const root = (await files.root()) ?? files.page.project;
    const inPublic = join(root, 'public', file);
    if ((await files.read(inPublic)) === text) return fileLocator(files, inPublic, sheet, compiled);
    const id = /__vite__id = "([^"]+)"/.exec((await files.script(url))?.code ?? '')?.[1];
    if (id) return fileLocator(files, id, sheet, compiled);
  }
  const library = !isOwn || isLibrary(file);
  const lines = text.split('\n');
  return ({ line }) =>
    sheet.mapUrl || isMinified(lines[line] ?? '')
      ? { text: `${file} (built, and no source map gives the line)`, library }
      : { ...placeIn(file, line + 1), library };
}

/** A script made the sheet. Where its text is a literal, as in a web component, the app's source holds it. */
async function literalLocator(files: ProjectFiles, compiled: Declaration[]): Promise<Locator> {
  const scripts = await Promise.all(files.scriptUrls(false).map((url) => files.script(url)));
  const modules = scripts.flatMap((script) => (script ? { key: script.url, script, imports: [] } : []));
  const document = await files.document();
  const sources = [
    ...(await sourceFilesOf(modules)).filter(({ library }) => !library),
    ...(document ? [document] : []),
  ];
  const literals = sources
    .filter(({ text }) => !isMinified(text))
    .flatMap(({ file, text }) => literalsIn(file, text));
  return (_, declaration) => {
    const found = declaration && findInLiterals(declaration, compiled, literals);
    return (
      found &&
      (found.path === document?.file ? document.placeAt(found.line) : placeIn(found.path, found.line))
    );
  };
}

/** The line at which a text starts, if it occurs just once. */
function onlyLineOf(text: string, needle: string): number | undefined {
  const first = text.indexOf(needle);
  return first !== -1 && !text.includes(needle, first + 1) ? lineAt(text, first) : undefined;
}
