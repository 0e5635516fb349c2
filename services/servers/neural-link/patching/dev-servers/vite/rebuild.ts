import { readFile } from 'node:fs/promises';
import * as t from '@babel/types';
import { decodedMappings, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { importsOf } from '../../../../../apps/sources/modules.ts';
import { wordOf } from '../../../../../apps/sources/outline.ts';
import { loadScript } from '../../../../../apps/sources/scripts.ts';
import { fileOf, isLibraryUrl, withInlineMap } from '../../../../../apps/sources/source-map.ts';
import { servesStyles, styleLanguageOf } from '../../../../../apps/sources/styles.ts';
import {
  applyEdits,
  contains,
  type Edit,
  outermost,
  parseScript,
  rangeOf,
} from '../../../../../apps/sources/syntax.ts';
import { lineAt } from '../../../../../base/text/text.ts';
import { ToolError } from '../../../../../base/tool-error.ts';
import { compileCode, compileRender, type Surroundings } from './compile-unit.ts';
import { needsPlugin } from './needs-plugin.ts';
import { restyle, type RestyleRequest } from './restyle.ts';
import { type MappedEdit, shiftMap } from './shift-map.ts';
import { type ChangedUnit, changedUnits, namedValue, type Unit } from './units.ts';

export interface RebuildRequest extends RestyleRequest {
  pageUrl: string;
  /** What the disk should have, if that is not `original`. */
  diskText?: string;
  /** The scripts that the server makes of the file. */
  scripts: string[];
  /** The URLs of the libraries that the app imports. */
  libraries: string[];
}

/** The patched scripts by URL, or undefined if the server no longer serves the original. */
export async function rebuild(request: RebuildRequest): Promise<Map<string, string> | undefined> {
  const { pageUrl, file, original, patched } = request;
  const missing = new Set(
    changedUnits(file, original, patched).filter(({ before }) => before.styleIndex === undefined),
  );
  // A style sheet has no source map that would show an edit, so the disk is asked.
  if (
    styleLanguageOf(file) &&
    (await readFile(request.path ?? '', 'utf8').catch(() => undefined)) !== (request.diskText ?? original)
  )
    return undefined;
  const rebuilt = new Map<string, string>();
  for (const url of request.scripts) {
    const script = await loadScript({ url: pageUrl, overlays: new Map() }, url);
    if (!script) throw notServed(file);
    if (servesStyles(url)) {
      rebuilt.set(url, await restyle(request, url, script.text));
      continue;
    }
    const map = await script.map();
    if (!map) throw needsPlugin(`the dev server gives no source map for ${file}`);
    const source = map.resolvedSources.find((candidate) => fileOf(candidate) === file);
    if (!source || !isSameText(sourceContentFor(map, source) ?? '', original)) return undefined;
    rebuilt.set(url, await rebuildScript(request, url, script.code, map, missing));
  }
  if (missing.size > 0) throw needsPlugin(`another Vite plugin has rewritten that part of ${file}`);
  return rebuilt;
}

/** A server that is down or failing says nothing about the file, so the file's patches must not end for it. */
function notServed(file: string): ToolError {
  return new ToolError(
    'UNAVAILABLE',
    `The dev server did not serve ${file}, so nothing was changed. Earlier patches stay in force.`,
    'Check that the dev server is running and that the file compiles, and call again.',
  );
}

/** Where Vite compiles nothing, its source map holds the module with the stamps of its imports. */
function isSameText(a: string, b: string): boolean {
  const unstamped = (text: string): string => text.replace(/[?&](t=\d{13}|v=[\da-f]{8})\b/g, '');
  return unstamped(a) === unstamped(b);
}

async function rebuildScript(
  { file, original, patched, libraries }: RebuildRequest,
  url: string,
  code: string,
  map: TraceMap,
  missing: Set<ChangedUnit>,
): Promise<string> {
  const program = parseScript(code, 'js');
  const known = [...(await importsOf(code, url)).map((target) => target.url), ...libraries];
  const needed: string[] = [];
  const library = (name: RegExp): string => {
    const found = known.find((candidate) => isLibraryUrl(candidate) && name.test(candidate));
    if (!found) throw needsPlugin("it holds JSX, and the app does not use React's JSX runtime");
    if (!needed.includes(found)) needed.push(found);
    const namespace = `__sightline_${needed.indexOf(found)}`;
    return `(${namespace}.default ?? ${namespace})`;
  };
  const around: Surroundings = { file, text: patched, code, program, library };

  const edits: MappedEdit[] = [];
  for (const change of missing) {
    const { before, after } = change;
    const served = findServed(program, map, original, before);
    if (!served) continue;
    missing.delete(change);
    const text = after.node ? compileCode(after.node, around) : compileRender(around);
    const lines = { first: lineAt(patched, after.start), last: lineAt(patched, after.end) };
    edits.push({ ...rangeOf(served), text, lines });
    const [old, current] = [original.slice(before.start, before.end), patched.slice(after.start, after.end)];
    if (hooksIn(old) !== hooksIn(current)) edits.push(...signatureEdits(program, served, hooksIn(current)));
  }

  const imports = needed.map(
    (from, index) => `\nimport * as __sightline_${index} from ${JSON.stringify(from)};`,
  );
  const shifted = shiftMap(map, code, edits, { original, patched });
  return withInlineMap(applyEdits(code, edits) + imports.join(''), shifted);
}

function findServed(program: t.Program, map: TraceMap, original: string, unit: Unit): t.Node | undefined {
  if (!unit.node)
    return program.body.find((node) => t.isFunctionDeclaration(node) && node.id?.name === '_sfc_render');

  const isCandidate = (node: t.Node): boolean =>
    unit.name === undefined ? t.isFunction(node) && !isVueSetup(node) : namedValue(node)?.name === unit.name;
  const [found] = outermost(program, (node) => isCandidate(node) && comesFrom(node, map, original, unit));
  return found && unit.name !== undefined ? namedValue(found)?.node : found;
}

function isVueSetup(node: t.Function): boolean {
  return t.isObjectMethod(node) && node.params[0] !== undefined && wordOf(node.params[0]) === '__props';
}

/** Whether most of a node's mappings point into the unit. Compilers add code and map some of it loosely. */
function comesFrom({ loc }: t.Node, map: TraceMap, original: string, { start, end, name }: Unit): boolean {
  if (!loc) return false;
  const lineStarts = [0, ...[...original.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const first = name === undefined ? start : original.lastIndexOf(name, start);
  const votes = decodedMappings(map)
    .slice(loc.start.line - 1, loc.end.line)
    .flatMap((segments, row) =>
      segments.flatMap(([column, , line, sourceColumn = 0]) => {
        const isBefore = row === 0 && column < loc.start.column;
        const isAfter = loc.start.line + row === loc.end.line && column >= loc.end.column;
        if (line === undefined || isBefore || isAfter) return [];
        const offset = (lineStarts[line] ?? 0) + sourceColumn;
        return Math.min(first, start) <= offset && offset <= end;
      }),
    );
  return votes.filter(Boolean).length * 2 > votes.length;
}

function hooksIn(source: string): string {
  return source.match(/\buse[A-Z\d]\w*(?=\s*[(<])/g)?.join() ?? '';
}

/** Fast Refresh keeps state while a component's signature stays the same, which with other hooks would crash. */
function signatureEdits(program: t.Program, served: t.Node, hooks: string): Edit[] {
  const [declarator] = outermost(program, (node) => {
    const value = namedValue(node);
    return value !== undefined && contains(value, rangeOf(served));
  });
  const name = t.isFunctionDeclaration(served) ? served.id?.name : declarator && namedValue(declarator)?.name;
  const edits: Edit[] = [];
  t.traverseFast(program, (node) => {
    if (!t.isCallExpression(node) || !/^_s\d*$/.test(wordOf(node.callee) ?? '')) return;
    const [subject, signature] = node.arguments;
    if (!subject || !t.isStringLiteral(signature) || contains(rangeOf(served), rangeOf(node))) return;
    if ((name !== undefined && wordOf(subject) === name) || contains(rangeOf(subject), rangeOf(served)))
      edits.push({ ...rangeOf(signature), text: JSON.stringify(hooks) });
  });
  return edits;
}
