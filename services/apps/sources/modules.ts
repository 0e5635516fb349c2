import { init, parse } from 'es-module-lexer';
import { moduleKey } from './module-key.ts';
import { evaluatedModulesIn } from './next-js.ts';
import { loadScript, type Script } from './scripts.ts';
import { fileOf, fullPathOf, isLibrary, isLibraryUrl } from './source-map.ts';
import { servesStyles } from './styles.ts';
import type { Range } from './syntax.ts';
import type { PageView } from './types.ts';

const MAX_MODULES = 20_000;
/** Such a script holds one past edit, while the bundle itself is always served with the newest code. */
const HOT_UPDATE = /\.hot-update\.m?js\b/;

/** A page and the scripts that it is known to have loaded. Whatever these import is found from them. */
export interface LoadedPage extends PageView {
  scripts: string[];
}

/** The range is that of the specifier, inside its quotes. */
export interface Import extends Range {
  url: string;
  isDynamic: boolean;
  /** The statement up to the specifier, such as `import { a } from `. */
  clause: string;
}

export interface Module {
  key: string;
  script: Script;
  imports: Import[];
}

export interface SourceFile {
  file: string;
  /** Its full path on this machine, if the source map tells. */
  path?: string;
  text: string;
  library: boolean;
  /** The URLs of the scripts that were made from it, those of its styles last. */
  scripts: string[];
  /** Set if one of those scripts also holds other files. */
  isBundled?: boolean;
}

export async function importsOf(code: string, url: string): Promise<Import[]> {
  await init;
  try {
    return parse(code)[0].flatMap(({ n: specifier, s, e, d, ss }) => {
      if (!specifier || !/^(\.{0,2}\/|https?:)/.test(specifier)) return [];
      const isDynamic = d >= 0;
      const quote = isDynamic ? 1 : 0;
      return {
        url: new URL(specifier, url).href,
        isDynamic,
        clause: code.slice(ss, s),
        start: s + quote,
        end: e - quote,
      };
    });
  } catch {
    // A script that cannot be read as a module imports nothing.
    return [];
  }
}

export async function exportsOf(code: string): Promise<string[]> {
  await init;
  return parse(code)[1].map(({ n }) => n);
}

/** Follows static imports only: fetching a route that the page never loaded would make the server build it. */
export async function crawl(page: LoadedPage, { libraries = false } = {}): Promise<Module[]> {
  const seen = new Set<string>();
  const modules: Module[] = [];
  const visit = async (url: string): Promise<void> => {
    if (!URL.canParse(url) || HOT_UPDATE.test(url) || (!libraries && isLibraryUrl(url))) return;
    const key = moduleKey(url);
    if (seen.has(key) || seen.size >= MAX_MODULES) return;
    seen.add(key);
    const script = await loadScript(page, url);
    if (!script) return;
    const evaluated = evaluatedModulesIn(script.code).filter((inner) => !isLibraryUrl(inner));
    await Promise.all(evaluated.map(visit));
    if (evaluated.length > 0) return;
    const imports = await importsOf(script.code, url);
    modules.push({ key, script, imports });
    await Promise.all(imports.filter(({ isDynamic }) => !isDynamic).map((target) => visit(target.url)));
  };
  await Promise.all(page.scripts.map(visit));
  return modules.sort((a, b) => a.key.localeCompare(b.key));
}

/** The files in the modules' source maps. A script without a map stands for itself. */
export async function sourceFilesOf(modules: Module[]): Promise<SourceFile[]> {
  const maps = await Promise.all(modules.map(({ script }) => script.map()));
  const files = new Map<string, SourceFile>();
  for (const [index, { script, key }] of modules.entries()) {
    if (/[.=](css|s[ac]ss|less|styl|json|svg|png)($|[?&])|[?&](raw|url|type=style)\b/.test(key)) continue;
    const map = maps[index];
    const sources = map?.sourcesContent
      ? map.resolvedSources.map((source, at) => [source, map.sourcesContent?.[at]] as const)
      : [[script.url, script.code] as const];
    for (const [source, text] of sources) {
      if (!text) continue;
      const file = fileOf(source);
      const library = isLibrary(file) || isLibraryUrl(script.url);
      const known = files.get(file) ?? { file, path: fullPathOf(source), text, library, scripts: [] };
      known.scripts.push(script.url);
      if (sources.length > 1) known.isBundled = true;
      files.set(file, known);
    }
  }
  for (const { script } of modules) {
    if (servesStyles(script.url)) files.get(fileOf(script.url))?.scripts.push(script.url);
  }
  return [...files.values()];
}
