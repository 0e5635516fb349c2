import { fileOf } from '../../../apps/sources/source-map.ts';
import { servesStyles } from '../../../apps/sources/styles.ts';
import type { PageScript, Scripts } from './scripts.ts';

/**
 * The files that a path can mean, each with the scripts that were made from it. The path may have more folders in
 * front than the dev server knows of, or fewer.
 */
export async function matchingFiles(
  scripts: Scripts,
  candidates: PageScript[],
  path: string,
): Promise<Map<string, PageScript[]>> {
  const wanted = path.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
  const endsWith = (whole: string, end: string): boolean =>
    `/${whole}`.endsWith(end.startsWith('/') ? end : `/${end}`);
  const isMatch = (file: string): boolean => endsWith(file, wanted) || endsWith(wanted, file);
  const possible = candidates.filter(({ isLibrary, url }) => !isLibrary && !servesStyles(url));
  // A dev server serves each file under its own path. Only for a bundle must every source map be read.
  const named = possible.filter(({ url }) => isMatch(fileOf(url)));
  const searched = named.length > 0 ? named : possible;
  await scripts.load(searched);
  const filesByScript = await scripts.worker.call(
    'filesOf',
    searched.map(({ key }) => key),
  );

  const matches = new Map<string, PageScript[]>();
  for (const [index, script] of searched.entries()) {
    for (const file of filesByScript[index]?.filter(isMatch) ?? [])
      matches.set(file, [...(matches.get(file) ?? []), script]);
  }
  // For `src/cart/index.js`, a file `index.js` at the root also matches, but less well.
  const [best] = [...matches.keys()]
    .filter((file) => endsWith(wanted, file))
    .sort((first, second) => second.length - first.length);
  return best === undefined ? matches : new Map([[best, matches.get(best) ?? []]]);
}
