import type { Mark } from './chunks.ts';

const FENCE = /^\s*(`{3,}|~{3,})/;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(\S.{0,200})/;
const UNDERLINE = /^ {0,3}(=+|-{2,})\s*$/;

/** Marks each heading, and each paragraph outside a code fence. */
export function markdownMarks(lines: string[]): Mark[] {
  const marks: Mark[] = [];
  const frontMatterEnd = lines[0] === '---' ? lines.indexOf('---', 1) : -1;
  let headings: { level: number; title: string }[] = [];
  let fence: string | undefined;

  lines.forEach((line, row) => {
    if (row <= frontMatterEnd) return;
    const ticks = FENCE.exec(line)?.[1];
    if (fence) {
      if (ticks?.startsWith(fence) && line.trim() === ticks) fence = undefined;
      return;
    }
    fence = ticks;
    const opensParagraph = line.trim() !== '' && (!lines[row - 1]?.trim() || row === frontMatterEnd + 1);
    const heading = fence ? undefined : headingAt(line, opensParagraph ? lines[row + 1] : undefined);
    if (heading) headings = [...headings.filter(({ level }) => level < heading.level), heading];
    if (!heading && !opensParagraph) return;
    const scope = headings.map(({ title }) => title);
    marks.push({ row, cut: heading ? 'always' : 'ifFull', symbol: heading?.title, scope });
  });
  return marks;
}

function headingAt(line: string, next = ''): { level: number; title: string } | undefined {
  const [, hashes, title] = HEADING.exec(line) ?? [];
  if (hashes && title) return { level: hashes.length, title: title.replace(/ #+\s*$/, '').trim() };
  if (!UNDERLINE.test(next)) return undefined;
  return { level: next.includes('=') ? 1 : 2, title: line.trim().slice(0, 200) };
}

/** For a language with no grammar: a line after a blank one usually begins something. */
export function paragraphMarks(lines: string[]): Mark[] {
  return lines.flatMap((line, row): Mark[] =>
    line.trim() && !lines[row - 1]?.trim() ? [{ row, cut: 'ifFull', scope: [] }] : [],
  );
}
