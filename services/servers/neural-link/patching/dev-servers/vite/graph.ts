import type { UnusedExports } from '../../../../../../client/core/hot-updates.ts';
import { moduleKey } from '../../../../../apps/sources/module-key.ts';
import {
  crawl,
  exportsOf,
  importsOf,
  type LoadedPage,
  type Module,
} from '../../../../../apps/sources/modules.ts';
import { loadScript } from '../../../../../apps/sources/scripts.ts';
import { isLibraryUrl, splitMapComment } from '../../../../../apps/sources/source-map.ts';
import { applyEdits } from '../../../../../apps/sources/syntax.ts';
import { hotPathIn, rootIn } from './served-paths.ts';

export interface Graph {
  /** By module key. */
  modules: Map<string, { importers: string[]; acceptsItself: boolean; hotPath?: string }>;
  libraries: string[];
  /** The server's folder, which React's and Vue's plugins write into each component. */
  root?: string;
}

/** The app's own modules as Vite's server sees them, worked out from what it serves. */
export async function graphOf(page: LoadedPage): Promise<Graph> {
  const crawled = await crawl(page);
  const modules: Graph['modules'] = new Map(
    crawled.map(({ key, script: { code } }) => [
      key,
      {
        importers: [],
        acceptsItself: /import\.meta\.hot\??\.accept\(\s*[^\s'"`[]/.test(code),
        hotPath: hotPathIn(code),
      },
    ]),
  );
  const libraries = new Set<string>();
  for (const { key, imports } of crawled) {
    for (const { url } of imports) {
      if (isLibraryUrl(url)) libraries.add(url);
      else if (moduleKey(url) !== key) modules.get(moduleKey(url))?.importers.push(key);
    }
  }
  const roots = crawled.map(({ key, script }) => rootIn(script.code, key, modules.get(key)?.hotPath));
  return { modules, libraries: [...libraries], root: roots.find(Boolean) };
}

export async function unusedExportsOf(page: LoadedPage): Promise<UnusedExports> {
  const modules = await crawl(page);
  const clauses = new Map<string, string>();
  for (const { key, imports } of modules) {
    for (const { url, clause, isDynamic } of imports) {
      const target = moduleKey(url);
      if (target !== key) clauses.set(target, `${clauses.get(target) ?? ''} ${isDynamic ? '*' : clause}`);
    }
  }
  const unusedIn = async ({ key, script: { code } }: Module): Promise<UnusedExports> => {
    const [path, clause = '*'] = [hotPathIn(code), clauses.get(key)];
    if (!path || clause.includes('*')) return [];
    const used = new Set(['default', ...(clause.match(/[\p{ID_Continue}$]+/gu) ?? [])]);
    const names = (await exportsOf(code)).filter((name) => !used.has(name));
    return names.length > 0 ? [{ path, names }] : [];
  };
  return (await Promise.all(modules.map(unusedIn))).flat();
}

/**
 * A module whose imports name the newest run of each updated module, as Vite's own would.
 * Undefined if it needs no change from what the server gives.
 */
export async function restamp(
  pageUrl: string,
  url: string,
  { overlay, isTemplateOnly }: { overlay?: string; isTemplateOnly: boolean },
  stamps: ReadonlyMap<string, number>,
): Promise<string | undefined> {
  const text = overlay ?? (await loadScript({ url: pageUrl, overlays: new Map() }, url))?.text;
  if (text === undefined) return undefined;
  const edits = (await importsOf(text, url)).flatMap(({ url: target, start, end }) => {
    const key = moduleKey(target);
    const stamp = stamps.get(key) ?? 0;
    if (stamp <= Number(new URL(target).searchParams.get('t'))) return [];
    const [path, query] = key.split('?');
    return { start, end, text: `${new URL(target).origin}${path}?t=${stamp}${query ? `&${query}` : ''}` };
  });
  if (isTemplateOnly) return rerenderingOnly(applyEdits(text, edits));
  return edits.length > 0 ? applyEdits(text, edits) : overlay;
}

/** Tells Vue to keep a component's instances and only render them again. */
function rerenderingOnly(module: string): string {
  const declared = module.replace(/^export const _rerender_only =.*/m, '');
  const { code } = splitMapComment(declared);
  return `${code}\nexport const _rerender_only = true;\n${declared.slice(code.length)}`;
}
