import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { stripVTControlCharacters } from 'node:util';
import { MAX_LINE_LENGTH } from '../../base/net/run-protocol.ts';
import { clip } from '../../base/text/text.ts';

/** Output that never ends a line is passed on in pieces of about this length. */
const MAX_UNFINISHED_LENGTH = 256 * 1024;

/** Reports the lines of each chunk as a terminal would show them, without colours. Blank lines are left out. */
export function followLines(output: Readable, onLines: (lines: string[]) => void): void {
  const decoder = new StringDecoder();
  let unfinished = '';
  const report = (lines: string[]): void => onLines(lines.map(asShown).filter(Boolean));
  output.on('data', (chunk: Buffer) => {
    const lines = (unfinished + decoder.write(chunk)).split('\n');
    unfinished = (lines.at(-1)?.length ?? 0) > MAX_UNFINISHED_LENGTH ? '' : (lines.pop() ?? '');
    report(lines);
  });
  output.once('close', () => report([unfinished + decoder.end()]));
}

function asShown(line: string): string {
  const text = stripVTControlCharacters(line).trimEnd();
  // A progress bar draws over itself after each carriage return.
  return clip(text.slice(text.lastIndexOf('\r') + 1), MAX_LINE_LENGTH);
}
