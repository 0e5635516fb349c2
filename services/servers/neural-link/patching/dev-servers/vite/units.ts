import * as t from '@babel/types';
import type { Syntax } from '../../../../../apps/sources/formats/format.ts';
import { parseFile } from '../../../../../apps/sources/formats/index.ts';
import { applyEdits, outermost, type Range, rangeOf } from '../../../../../apps/sources/syntax.ts';
import { ToolError } from '../../../../../base/tool-error.ts';

/** A part of a file that uses only the module's own names, and so can be compiled apart from the rest. */
export interface Unit extends Range {
  /** Absent for a Vue template. */
  node?: t.Node;
  /** The variable or class that it is the value of. */
  name?: string;
}

export interface ChangedUnit {
  before: Unit;
  after: Unit;
}

export function needsPlugin(cause: string): ToolError {
  return new ToolError(
    'UNSUPPORTED',
    `This patch needs Sightline's Vite plugin: ${cause}. The old code stays.`,
    'Patch a single function, or add sightline({ hotPatching: true }) to the Vite config.',
  );
}

/** The smallest units that hold all that differs between two texts of a file. */
export function changedUnits(file: string, original: string, patched: string): ChangedUnit[] {
  const [old, current] = [parseFile(file, original), parseFile(file, patched)];
  for (const unitsOf of [functionsOf, valuesOf]) {
    const [befores, afters] = [withTemplate(old, unitsOf), withTemplate(current, unitsOf)];
    if (skeleton(original, befores) !== skeleton(patched, afters)) continue;
    return befores.flatMap((before, index) => {
      const after = afters[index];
      const differs =
        after && original.slice(before.start, before.end) !== patched.slice(after.start, after.end);
      return differs ? { before, after } : [];
    });
  }
  throw needsPlugin('it changes more than functions, values and the template');
}

function withTemplate({ programs, blocks }: Syntax, unitsOf: (program: t.Program) => Unit[]): Unit[] {
  return [
    ...programs.flatMap(unitsOf),
    ...blocks.filter(({ kind }) => kind === 'markup').map(({ start, end }) => ({ start, end })),
  ];
}

function functionsOf(root: t.Node): Unit[] {
  return outermost(root, t.isFunction).map((node) => ({ ...rangeOf(node), node }));
}

function valuesOf(program: t.Program): Unit[] {
  const isUnit = (node: t.Node): boolean => t.isFunction(node) || namedValue(node) !== undefined;
  return outermost(program, isUnit).flatMap((node) => namedValue(node) ?? functionsOf(node));
}

export function namedValue(node: t.Node): Unit | undefined {
  if (t.isClassDeclaration(node) && node.id) return { ...rangeOf(node), node, name: node.id.name };
  if (!t.isVariableDeclarator(node) || !t.isIdentifier(node.id) || !node.init) return undefined;
  return { ...rangeOf(node.init), node: node.init, name: node.id.name };
}

function skeleton(text: string, units: Unit[]): string {
  const blanks = units.map(({ start, end }) => ({ start, end, text: '\0' }));
  return applyEdits(text, blanks).replace(/[\s;]/g, '');
}

export function changesTemplateOnly(file: string, before: string, after: string): boolean {
  return changedUnits(file, before, after).every((change) => !change.before.node);
}
