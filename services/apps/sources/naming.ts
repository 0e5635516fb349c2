import { basename, dirname, extname } from 'node:path/posix';
import { LRUCache } from 'lru-cache';
import { isFileNamed } from './file-names.ts';
import { formatOf } from './formats/index.ts';
import type { SourceFile } from './modules.ts';
import { type Definition, outline } from './outline.ts';
import { contains } from './syntax.ts';

const MAX_OUTLINED_CHARACTERS = 4_000_000;

/** What a `className` stands for: a definition, or with none a whole file. */
export interface Scope {
  source: SourceFile;
  definitions: Definition[];
  definition?: Definition;
}

export interface Mounted {
  name: string;
  file: string;
  line?: number;
  column?: number;
  /** The script that holds it, which for a server component is not among the page's. */
  script?: string;
}

const outlines = new LRUCache<string, Definition[]>({
  maxSize: MAX_OUTLINED_CHARACTERS,
  sizeCalculation: (_, key) => key.length,
});

/** A file in a language that is not understood defines nothing. */
export function definitionsOf({ file, text }: SourceFile): Definition[] {
  const key = `${file}\n${text}`;
  try {
    const definitions = outlines.get(key) ?? outline(file, text);
    outlines.set(key, definitions);
    return definitions;
  } catch {
    return [];
  }
}

/** The readings of a `className`, in groups from the most to the least likely. */
export function scopesNamed(files: SourceFile[], className: string): Scope[][] {
  const [, path, name = ''] = /^(?:(.+)#)?(.*)/s.exec(className.trim().replaceAll('\\', '/')) ?? [];
  const pool = path === undefined ? files : files.filter(({ file }) => isFileNamed(file, path));
  const word = name.split('.').at(-1) ?? name;
  const wholeFile = (source: SourceFile): Scope => ({ source, definitions: definitionsOf(source) });
  const defined = pool
    .filter(({ text }) => text.includes(word) || path !== undefined)
    .map(wholeFile)
    .flatMap((scope) => scope.definitions.map((definition) => ({ ...scope, definition })))
    .filter(({ definition }) => definition.kind !== 'markup');
  const named = defined.filter(({ definition }) => isKeyed(definition, name));
  const namedFiles = pool.filter(({ file }) => isFileNamed(file, name.replace(/(:\d+){1,2}$/, '')));

  return [
    [
      ...namedFiles.filter(({ file }) => formatOf(file).isComponent).map(wholeFile),
      ...named.filter(({ definition }) => !definition.parent && definition.kind !== 'value'),
    ],
    named.filter(({ definition }) => !definition.parent),
    defined.filter(({ definition }) => !definition.parent && definition.aliases.includes(name)),
    namedFiles.map(wholeFile),
    named,
    pool.filter(({ file }) => plain(stemOf(file)) === plain(name)).map(wholeFile),
  ];
}

/** The readings of a component whose place is known: by its name in that file, or else by position. */
export function scopesAt(files: SourceFile[], { name, file, line = 1, column = 1 }: Mounted): Scope[][] {
  const source = files.find((candidate) => isFileNamed(candidate.file, file));
  if (!source) return [];
  const definitions = definitionsOf(source);
  if (formatOf(source.file).isComponent) return [[{ source, definitions }]];
  const offset = source.text.split('\n', line - 1).reduce((sum, { length }) => sum + length + 1, column - 1);
  const definition = definitions.findLast(({ start, end }) => start <= offset && offset < end);
  return [...scopesNamed([source], name), definition ? [{ source, definitions, definition }] : []];
}

/** What a `methodName` may mean in a scope. More than one is a tie. */
export function membersNamed(scope: Scope, methodName: string): Definition[] {
  const { definitions, definition, source } = scope;
  const name = methodName.trim().replace(/\(\)$/, '');
  const inside = membersOf(scope);
  const own = definition ?? mainOf(scope);
  const stands = (...names: (string | undefined)[]): Definition[] =>
    own && names.includes(name) ? [own] : [];
  const isFirstOfSeveral = (member: Definition): boolean => `${member.key}[0]`.endsWith(`.${name}`);
  const readings = [
    inside.filter(({ key }) => key === name || (definition && key === `${definition.key}.${name}`)),
    stands(own?.name, own?.key, ...(own?.aliases ?? [])),
    inside.filter(
      (member) => isKeyed(member, name) || `${member.key}[0]` === name || isFirstOfSeveral(member),
    ),
    definitions.filter(({ kind, aliases }) => kind === 'markup' && aliases.includes(name)),
    stands('render', 'default', stemOf(source.file), ''),
    // A component's helpers often stand beside it.
    definitions.filter((other) => other.key === name),
  ];
  const [first, ...others] = readings.find((reading) => reading.length > 0) ?? [];
  const repeats = definitions.filter(({ key }) => key === `${first?.key}[1]` && !name.endsWith(']'));
  return first ? [...new Set([first, ...others, ...repeats])] : [];
}

export function membersOf({ definitions, definition }: Scope): Definition[] {
  return definitions.filter(
    (member) => !definition || (member !== definition && contains(definition, member)),
  );
}

/** The definition that a file is named after or exports by default. */
export function mainOf({ source, definitions }: Scope): Definition | undefined {
  if (formatOf(source.file).isComponent) return definitions.at(-1);
  const top = definitions.filter(({ parent }) => !parent);
  return (
    top.find(({ name }) => plain(name) === plain(stemOf(source.file))) ??
    top.find(({ start }) => source.text.startsWith('export default', start))
  );
}

/** `cart` for both `src/cart.js` and `src/cart/index.js`. */
export function stemOf(file: string): string {
  const stem = basename(file, extname(file));
  return stem === 'index' && file.includes('/') ? basename(dirname(file)) : stem;
}

function isKeyed({ key, name }: Definition, wanted: string): boolean {
  return name === wanted || `.${key}`.endsWith(`.${wanted}`);
}

function plain(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}
