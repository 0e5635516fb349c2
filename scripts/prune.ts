import { existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

/** LanceDB loads these only for its own embedding functions, which Sightline does not use. */
const UNUSED = ['@huggingface/transformers', 'openai'];

interface Manifest {
  dependencies?: object;
  optionalDependencies?: object;
  peerDependencies?: object;
  peerDependenciesMeta?: Record<string, { optional?: boolean }>;
}

/**
 * Removes every package that the app in `folder` does not need at run time. npm cannot do this, because
 * `--omit=optional` would also remove LanceDB's native binary.
 */
export function prune(folder: string): void {
  const root = resolve(folder);
  const needed = new Set([root]);
  for (const from of needed) {
    for (const name of dependenciesOf(from)) {
      const found = findPackage(name, from, root);
      if (found) needed.add(found);
    }
  }
  for (const installed of [...needed].flatMap(packagesIn)) {
    if (!needed.has(installed)) rmSync(installed, { recursive: true });
  }
}

function dependenciesOf(folder: string): string[] {
  const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Manifest;
  const peers = Object.keys(manifest.peerDependencies ?? {});
  return [
    ...Object.keys(manifest.dependencies ?? {}),
    ...Object.keys(manifest.optionalDependencies ?? {}).filter((name) => !UNUSED.includes(name)),
    ...peers.filter((name) => !manifest.peerDependenciesMeta?.[name]?.optional),
  ];
}

/** Looks where Node would, but not above `root`. */
function findPackage(name: string, from: string, root: string): string | undefined {
  const folder = join(from, 'node_modules', name);
  if (existsSync(join(folder, 'package.json'))) return folder;
  return from === root ? undefined : findPackage(name, dirname(from), root);
}

function packagesIn(folder: string): string[] {
  const modules = join(folder, 'node_modules');
  if (!existsSync(modules)) return [];
  return readdirSync(modules)
    .filter((name) => !name.startsWith('.'))
    .flatMap((name) =>
      name.startsWith('@')
        ? readdirSync(join(modules, name)).map((inner) => join(modules, name, inner))
        : join(modules, name),
    );
}
