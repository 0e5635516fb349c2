import { addSegment, GenMapping, setSourceContent, toEncodedMap } from '@jridgewell/gen-mapping';
import { decodedMappings, type TraceMap } from '@jridgewell/trace-mapping';
import { diffArrays } from 'diff';
import type { Edit } from '../../../../../apps/sources/syntax.ts';
import { lineAt } from '../../../../../base/text/text.ts';

export interface MappedEdit extends Edit {
  /** The lines of the patched file that the text was compiled from. */
  lines?: { first: number; last: number };
}

/** The source map of a module after edits, into the patched file. New code is mapped line by line. */
export function shiftMap(
  map: TraceMap,
  code: string,
  edits: MappedEdit[],
  { original, patched }: { original: string; patched: string },
): object {
  const source = map.sources[0] ?? '';
  const shifted = new GenMapping();
  setSourceContent(shifted, source, patched);
  const moved = lineMoves(original, patched);
  const rows = decodedMappings(map);
  let row = 0;
  let growth = 0;
  const copyRowsUpTo = (end: number): void => {
    for (; row < end; row++) {
      for (const [column, , line, sourceColumn = 0] of rows[row] ?? []) {
        if (line !== undefined)
          addSegment(shifted, row + growth, column, source, moved[line] ?? line, sourceColumn);
      }
    }
  };

  for (const { start, end, text, lines } of edits.toSorted((a, b) => a.start - b.start)) {
    if (!lines) continue;
    const [firstRow, rowsAfter] = [lineAt(code, start) - 1, lineAt(code, end)];
    const height = text.split('\n').length;
    copyRowsUpTo(firstRow);
    for (let offset = 0; offset < height; offset++)
      addSegment(
        shifted,
        firstRow + growth + offset,
        0,
        source,
        Math.min(lines.first + offset, lines.last) - 1,
        0,
      );
    growth += height - (rowsAfter - firstRow);
    row = rowsAfter;
  }
  copyRowsUpTo(rows.length);
  return toEncodedMap(shifted);
}

/** For each line of the original, its index in the patched text. */
function lineMoves(original: string, patched: string): number[] {
  let next = 0;
  return diffArrays(original.split('\n'), patched.split('\n')).flatMap(({ added, removed, value }) => {
    const first = next;
    if (!removed) next += value.length;
    return added ? [] : value.map((_, index) => (removed ? first : first + index));
  });
}
