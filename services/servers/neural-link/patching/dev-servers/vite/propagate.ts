import type { Graph } from './graph.ts';

export interface Propagation {
  /** The modules that must run again. */
  stale: Set<string>;
  /** Those of them that take their own update. */
  boundaries: string[];
}

/** Climbs from changed modules to the ones that accept an update. Undefined if only a reload will do. */
export function propagate(
  { modules }: Graph,
  changed: string[],
  declining: ReadonlySet<string>,
): Propagation | undefined {
  const stale = new Set(changed);
  const boundaries: string[] = [];
  for (const key of stale) {
    const module = modules.get(key);
    if (module?.acceptsItself && !declining.has(key)) boundaries.push(key);
    else if (module?.importers.length) module.importers.forEach((importer) => stale.add(importer));
    else return undefined;
  }
  return boundaries.length > 0 ? { stale, boundaries } : undefined;
}
