import * as t from '@babel/types';
import { lineAt } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { listed } from './listed.ts';
import { crawl, type LoadedPage, type SourceFile, sourceFilesOf } from './modules.ts';
import {
  definitionsOf,
  mainOf,
  membersNamed,
  membersOf,
  type Scope,
  type Mounted,
  scopesAt,
  scopesNamed,
  stemOf,
} from './naming.ts';
import type { Definition } from './outline.ts';
import { textOf } from './syntax.ts';

export interface CodeQuery {
  className: string;
  methodName?: string;
  /** Where the page says that the component is defined, which settles a tie and sees through a minified name. */
  mounted?: Mounted;
}

export interface Excerpt {
  line: number;
  source: string;
}

export interface FoundMethod extends SourceFile, Excerpt {
  key: string;
}

export interface FoundClass extends Excerpt {
  file: string;
  name: string;
  /** Absent for a whole file. */
  key?: string;
  superClass?: string;
  members: { name: string; key: string; line: number }[];
}

export async function findMethod(page: LoadedPage, query: CodeQuery): Promise<FoundMethod> {
  const { className, methodName = '' } = query;
  const { files, readings } = await read(page, query);
  const within = (scopes: Scope[]) =>
    scopes.flatMap((scope) =>
      membersNamed(scope, methodName).map((definition) => ({ ...scope, definition })),
    );
  const [scopes = []] = readings;
  const matches =
    readings.map(within).find((found) => found.length > 0) ?? imported(files, scopes, methodName);
  if (matches.length === 0) {
    const names = scopes.flatMap((scope) => listMembers(scope).map(({ name }) => name));
    throw new ToolError(
      'NOT_FOUND',
      `${className} (${listed(scopes.map(({ source }) => source.file))}) has no function named ${methodName}.`,
      names.length > 0 ? `It has: ${listed(names)}.` : `Pass "${className}" as methodName for all of it.`,
    );
  }

  const { source, definition } = choose(matches, query, ({ source: { file }, definition: { key } }) => {
    const isRepeated = matches.some((other) => other.definition.key === `${key}[1]`);
    return `className "${file}" with methodName "${key}${isRepeated ? '[0]' : ''}"`;
  });
  return { ...source, key: definition.key, ...excerptOf(source.text, definition) };
}

export async function findClass(page: LoadedPage, query: CodeQuery): Promise<FoundClass> {
  const { readings } = await read(page, query);
  const scope = choose(
    readings[0] ?? [],
    query,
    ({ source, definition }) => `className "${source.file}${definition ? `#${definition.key}` : ''}"`,
  );
  const { source, definition } = scope;
  const { superClass } = t.isClass(definition?.value) ? definition.value : {};
  return {
    file: source.file,
    name: definition && definition.name !== 'default' ? definition.name : stemOf(source.file),
    key: definition?.key,
    superClass: superClass ? textOf(source.text, superClass) : undefined,
    members: listMembers(scope),
    ...(definition ? excerptOf(source.text, definition) : { line: 1, source: source.text }),
  };
}

/** With the indentation of its first line, so that it reads as it does in the file. */
export function excerptOf(text: string, { start, end }: Definition): Excerpt {
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  return { line: lineAt(text, start), source: (/^[ \t]*$/.test(lead) ? lead : '') + text.slice(start, end) };
}

/** Libraries are searched only for a name that the app's own files do not have. */
async function read(
  page: LoadedPage,
  { className, mounted }: CodeQuery,
): Promise<{ files: SourceFile[]; readings: Scope[][] }> {
  let own: SourceFile[] = [];
  const scripts = [...page.scripts, ...(mounted?.script ? [mounted.script] : [])];
  for (const libraries of [false, true]) {
    const all = await sourceFilesOf(await crawl({ ...page, scripts }, { libraries }));
    const files = all.filter(({ library }) => library === libraries);
    const readings = (mounted ? scopesAt(files, mounted) : scopesNamed(files, className)).filter(
      (scopes) => scopes.length > 0,
    );
    if (readings.length > 0) return { files, readings };
    if (!libraries) own = files;
  }
  throw new ToolError(
    'NOT_FOUND',
    `No component, function, store or file named ${className} is in the scripts that the page has loaded.`,
    own.length > 0
      ? `Its files are ${listed(own.map(({ file }) => file))}.`
      : "Sightline reads scripts and source maps from the page's own origin only, and without its cookies.",
  );
}

/** A function that the scope's file imports counts as one of its own. */
function imported(files: SourceFile[], scopes: Scope[], name: string): Required<Scope>[] {
  const clauses = scopes.flatMap(({ source }) => source.text.match(/\bimport\s[^'"]+/g) ?? []);
  if (!clauses.some((clause) => clause.split(/[\s,{}]+/).includes(name))) return [];
  return files
    .filter(({ text }) => text.includes(name))
    .flatMap((source) => {
      const definitions = definitionsOf(source);
      const found = definitions.filter(({ key, kind }) => key === name && kind !== 'markup');
      return found.map((definition) => ({ source, definitions, definition }));
    });
}

function choose<Match extends Scope>(
  matches: Match[],
  query: CodeQuery,
  label: (match: Match) => string,
): Match {
  const labels = [...new Set(matches.map(label))];
  if (matches[0] && labels.length === 1) return matches[0];
  const name = [query.className, query.methodName].filter(Boolean).join('.');
  throw new ToolError(
    'AMBIGUOUS',
    `${name} names ${labels.length} things.`,
    `Pass one of: ${listed(labels)}.`,
  );
}

function listMembers(scope: Scope): FoundClass['members'] {
  const prefix = scope.definition ? `${scope.definition.key}.` : '';
  const whole = mainOf(scope);
  return membersOf(scope)
    .filter((member) => member.kind !== 'value' && !(member === whole && member.kind === 'markup'))
    .map(({ key, start }) => ({
      name: key.slice(prefix.length).replace(/^default\.(methods\.)?/, ''),
      key,
      line: lineAt(scope.source.text, start),
    }));
}
