import { ToolError } from '../../base/tool-error.ts';
import type { ClassFact } from './chunking/classes.ts';
import { moduleOf, resolveModule } from './files/modules.ts';

export type LocatedClass = ClassFact & { source: string };

const ownName = ({ name, className }: ClassFact): string => className ?? name;
const lastPart = (name: string): string => name.split(/\.|::|\\/).at(-1) ?? name;

/**
 * Maps `root` and its descendants to their parents. If several classes share a name, the file is
 * added to it.
 */
export function classHierarchy(classes: LocatedClass[], root: string): Record<string, string | null> {
  const byOwnName = groupBy(classes, ownName);
  const byName = groupBy(classes, ({ name }) => name);
  const byModule = groupBy(classes, ({ source }) => moduleOf(source));

  const label = (located: LocatedClass): string =>
    byOwnName.get(ownName(located))?.some(({ source }) => source !== located.source)
      ? `${ownName(located)} (${located.source})`
      : ownName(located);

  function findParent(child: LocatedClass, parent: string): LocatedClass | undefined {
    const { source, parentImport } = child;
    if (parentImport) {
      const exported = byModule
        .get(resolveModule(source, parentImport.from))
        ?.find(({ name, isDefaultExport }) => (parentImport.isDefault ? isDefaultExport : name === parent));
      if (exported) return exported;
    }
    const namesakes = byOwnName.get(parent) ?? byName.get(lastPart(parent)) ?? [];
    const [nearest] = namesakes
      .filter((other) => other !== child)
      .map((other) => ({ other, closeness: closeness(child, other) }))
      .sort((a, b) => b.closeness - a.closeness);
    return nearest?.other;
  }

  const entries = classes.map((located) => {
    const found = located.parent ? findParent(located, located.parent) : undefined;
    return { located, name: label(located), parent: found ? label(found) : (located.parent ?? null), found };
  });
  const children = groupBy(entries, ({ parent }) => parent);
  const named = entries.filter(({ name, located }) => name === root || ownName(located) === root);
  // The root may also be a class from a library, such as Error or React.Component.
  const fromOutside = entries.filter(
    ({ parent, found }) => !found && parent !== null && (parent === root || lastPart(parent) === root),
  );
  const subtree = new Set(
    named.length > 0 ? named : [...entries.filter(({ located }) => located.name === root), ...fromOutside],
  );
  for (const { name } of subtree) for (const child of children.get(name) ?? []) subtree.add(child);

  if (subtree.size === 0) throw unknownClass(root, [...byOwnName.keys()]);
  return Object.fromEntries([...subtree].map(({ name, parent }) => [name, parent]));
}

/**
 * Scores `other` as a candidate parent. A match of the import path wins; otherwise, nearer files
 * score higher.
 */
function closeness({ source, parentImport }: LocatedClass, other: LocatedClass): number {
  if (parentImport && moduleOf(other.source).endsWith(moduleOf(parentImport.from))) {
    return Number.MAX_SAFE_INTEGER;
  }
  let shared = 0;
  while (shared < source.length && source[shared] === other.source[shared]) shared++;
  return shared;
}

function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}

function unknownClass(root: string, names: string[]): ToolError {
  const wanted = lastPart(root).toLowerCase();
  const similar = names.filter((name) => name.toLowerCase().includes(wanted)).slice(0, 10);
  return new ToolError(
    'NOT_FOUND',
    `No class in the project is named "${root}" or extends it.`,
    similar.length > 0 ? `Similar names: ${similar.join(', ')}.` : 'Look for it with query_documents.',
  );
}
