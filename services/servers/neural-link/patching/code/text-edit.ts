import type { Edit } from '../../../../apps/sources/syntax.ts';
import { lineAt } from '../../../../base/text/text.ts';
import { ToolError } from '../../../../base/tool-error.ts';

const MAX_LISTED_LINES = 10;

const withLf = (text: string): string => text.replaceAll('\r\n', '\n');

/** Replaces the one occurrence of `oldText`. LF and CRLF match each other, and the new text gets the file's. */
export function textEdit(file: string, text: string, oldText: string, newText: string): Edit {
  const [plain, wanted] = [withLf(text), withLf(oldText)];
  const offsets = occurrences(plain, wanted);
  const [offset] = offsets;
  if (offset === undefined) {
    const hint = `${nearMiss(plain, wanted, withLf(newText))} The old code stays.`;
    throw new ToolError('NOT_FOUND', `oldText is not in ${file}.`, hint);
  }
  if (offsets.length > 1) {
    const lines = [...new Set(offsets.slice(0, MAX_LISTED_LINES).map((at) => lineAt(plain, at)))].join(', ');
    throw new ToolError(
      'AMBIGUOUS',
      `oldText is in ${file} more than once, on line ${lines}${offsets.length > MAX_LISTED_LINES ? ' and more' : ''}.`,
      'Add some of the text around it to oldText and newText, so that it fits one place.',
    );
  }
  return {
    start: offsetWithCrlf(text, offset),
    end: offsetWithCrlf(text, offset + wanted.length),
    text: text.includes('\r\n') ? withLf(newText).replaceAll('\n', '\r\n') : withLf(newText),
  };
}

function occurrences(text: string, part: string): number[] {
  const found: number[] = [];
  for (
    let at = text.indexOf(part);
    at !== -1 && found.length <= MAX_LISTED_LINES;
    at = text.indexOf(part, at + 1)
  )
    found.push(at);
  return found;
}

/** Turns an offset in the text with LF line endings into the same place in `text`. */
function offsetWithCrlf(text: string, offset: number): number {
  let shifted = offset;
  for (let at = text.indexOf('\r\n'); at !== -1 && at < shifted; at = text.indexOf('\r\n', at + 2)) shifted++;
  return shifted;
}

/** Says what the caller most likely got wrong. */
function nearMiss(text: string, oldText: string, newText: string): string {
  const squashed = (part: string): string => part.replace(/\s+/g, '');
  const firstLine = oldText.trim().split('\n', 1).join().trim();
  const [at, another] = firstLine ? occurrences(text, firstLine) : [];
  const place =
    at === undefined || another !== undefined ? '' : ` Its first line is at line ${lineAt(text, at)}.`;
  if (squashed(text).includes(squashed(oldText)))
    return `It differs from the file only in white space.${place}`;
  if (newText.trim() && text.includes(newText))
    return `The file, with its patches so far, already has newText.${place}`;
  return `Copy oldText exactly from the file, as it is with its patches so far.${place}`;
}
