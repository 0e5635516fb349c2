import { head } from '../../../base/text/text.ts';

/** Neighbours that are too small to stand alone are joined up to this many characters. */
export const TARGET_LENGTH = 1200;
/** A definition of up to this many characters is not split. */
export const MAX_LENGTH = 3000;

/** A line at which a chunk may begin. Rows count from 0. */
export interface Mark {
  row: number;
  /** Whether to cut here. Definitions and headings use `always`; `never` only records a symbol. */
  cut: 'always' | 'ifFull' | 'never';
  /** The name that is defined here. */
  symbol?: string;
  /** The definitions or headings that enclose or start at this line, outermost first. */
  scope: string[];
}

export interface Chunk {
  /** Lines count from 1, and both ends are included. */
  startLine: number;
  endLine: number;
  content: string;
  scope: string[];
  symbols: string[];
}

/**
 * Cuts a file at its marks. Each non-blank line goes into exactly one chunk, unless the line itself
 * must be split.
 */
export function cutAtMarks(lines: string[], marks: Mark[]): Chunk[] {
  const offsets = [0];
  for (const line of lines) offsets.push((offsets.at(-1) ?? 0) + line.length + 1);
  const lengthOf = (from: number, to: number): number => (offsets[to] ?? 0) - (offsets[from] ?? 0);

  let open = { row: 0, scope: [] as string[], symbols: [] as string[] };
  const sections = [open];
  marks.forEach(({ row, cut, symbol, scope }, index) => {
    const overflows = lengthOf(open.row, marks[index + 1]?.row ?? lines.length) > TARGET_LENGTH;
    // A signature alone makes a poor chunk.
    const isFull = overflows && lengthOf(open.row, row) > TARGET_LENGTH / 6;
    if (row > open.row && (cut === 'always' || (cut === 'ifFull' && isFull))) {
      sections.push((open = { row, scope, symbols: [] }));
    } else if (row === open.row && cut === 'always' && open.symbols.length === 0) open.scope = scope;
    if (symbol) open.symbols.push(symbol);
  });

  return sections.flatMap(({ row, scope, symbols }, index) => {
    const end = sections[index + 1]?.row ?? lines.length;
    const limit = lengthOf(row, end) > MAX_LENGTH * 1.5 ? TARGET_LENGTH : Infinity;
    return windows(lines, row, end, limit).map((window, part) => ({
      ...window,
      scope,
      symbols: part === 0 ? symbols : [],
    }));
  });
}

type Window = Pick<Chunk, 'startLine' | 'endLine' | 'content'>;

/**
 * Splits a range into runs of whole lines, each of about `limit` characters, and trims blank lines.
 */
function windows(lines: string[], from: number, to: number, limit: number): Window[] {
  const found: Window[] = [];
  for (let start = from; start < to;) {
    const first = lines[start] ?? '';
    let end = start + 1;
    if (first.length > MAX_LENGTH) {
      found.push(...slices(first).map((content) => ({ startLine: end, endLine: end, content })));
    } else if (first.trim()) {
      let length = first.length;
      while (end < to && (length += (lines[end]?.length ?? 0) + 1) <= limit) end++;
      while (!lines[end - 1]?.trim()) end--;
      found.push({ startLine: start + 1, endLine: end, content: lines.slice(start, end).join('\n') });
    }
    start = end;
  }
  return found;
}

function slices(line: string): string[] {
  const found: string[] = [];
  for (let rest = line; rest;) {
    const most = head(rest, MAX_LENGTH);
    const slice = most === rest ? most : most.slice(0, most.lastIndexOf(' ') + 1) || most;
    found.push(slice);
    rest = rest.slice(slice.length);
  }
  return found;
}
