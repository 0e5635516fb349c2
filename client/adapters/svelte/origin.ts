import type { Clue, Hold, Origin } from '../../page/inspection/types.ts';
import { lineageOf } from '../../page/tree.ts';
import { isFunction } from '../../values/kinds.ts';
import { listeners } from './hook.ts';
import { isKitFile, type Marked, nameOfFile } from './runtime.ts';

/** A development build records where each element is written, and the chain of tags that led to it. */
export function svelteOrigin(element: Element, hold: Hold): Origin | undefined {
  const holder = (lineageOf(element) as Marked[]).find((step) => step.__svelte_meta?.loc);
  const { loc, parent } = holder?.__svelte_meta ?? {};
  if (!loc) return undefined;
  const places = [loc];
  for (let site = parent; site; site = site.parent)
    if (!isKitFile(site.file) && !places.some(({ file }) => file === site.file)) places.push(site);
  const clueOf = ({ file, line }: typeof loc): Clue => ({ kind: 'recorded', file, line });
  return {
    framework: 'svelte',
    isAround: holder !== element,
    clues: places.map(clueOf),
    owners: places.map((place) => ({ name: nameOfFile(place.file), isAuthor: true, clues: [clueOf(place)] })),
    handlers: (listeners.get(element) ?? []).flatMap(({ event, handler }) =>
      isFunction(handler) ? { event, code: hold(handler) } : [],
    ),
  };
}
