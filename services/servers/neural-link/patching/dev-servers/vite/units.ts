import * as t from '@babel/types';
import type { Syntax } from '../../../../../apps/sources/formats/format.ts';
import { formatOf, parseFile } from '../../../../../apps/sources/formats/index.ts';
import { applyEdits, outermost, type Range, rangeOf } from '../../../../../apps/sources/syntax.ts';
import { needsPlugin } from './needs-plugin.ts';

/** A part of a file that uses only the module's own names, and so can be compiled apart from the rest. */
export interface Unit extends Range {
  /** For styles: the place of the block among the file's style blocks. */
  styleIndex?: number;
  /** Absent for a template and for styles. */
  node?: t.Node;
  /** The variable or class that it is the value of. */
  name?: string;
}

export interface ChangedUnit {
  before: Unit;
  after: Unit;
}

export interface ChangedParts {
  code: 'none' | 'template' | 'script';
  /** The indexes of the style blocks that differ. */
  styles: number[];
}

/** The smallest units that hold all that differs between two texts of a file. */
export function changedUnits(file: string, original: string, patched: string): ChangedUnit[] {
  const [old, current] = [parseKnown(file, original), parseKnown(file, patched)];
  for (const unitsOf of [functionsOf, valuesOf]) {
    const [befores, afters] = [withBlocks(old, unitsOf), withBlocks(current, unitsOf)];
    if (skeleton(original, befores) !== skeleton(patched, afters)) continue;
    return befores.flatMap((before, index) => {
      const after = afters[index];
      const differs =
        after && original.slice(before.start, before.end) !== patched.slice(after.start, after.end);
      return differs ? { before, after } : [];
    });
  }
  throw needsPlugin('it changes more than the existing functions, values, template and styles');
}

function parseKnown(file: string, text: string): Syntax {
  try {
    if (!formatOf(file).needsCompiler) return parseFile(file, text);
  } catch {
    // The file is in a language that no format knows.
  }
  throw needsPlugin(`Sightline cannot compile the language of ${file} by itself`);
}

function withBlocks({ programs, blocks, styles }: Syntax, unitsOf: (program: t.Program) => Unit[]): Unit[] {
  return [
    ...programs.flatMap(unitsOf),
    ...blocks.filter(({ kind }) => kind === 'markup').map(({ start, end }) => ({ start, end })),
    ...styles.map(({ start, end }, styleIndex) => ({ start, end, styleIndex })),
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

/** Which of a file's modules must run again for a change. */
export function changedParts(file: string, before: string, after: string): ChangedParts {
  const units = changedUnits(file, before, after).map((change) => change.before);
  const code = units.filter(({ styleIndex }) => styleIndex === undefined);
  const styles = units.flatMap(({ styleIndex }) => styleIndex ?? []);
  return {
    styles,
    code:
      code.length === 0 && styles.length > 0 ? 'none' : code.some(({ node }) => node) ? 'script' : 'template',
  };
}
