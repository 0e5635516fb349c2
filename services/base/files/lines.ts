import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;

interface LineReader {
  /**
   * Gets each line with its delimiter, in the parts in which it arrived. A line that the stream's end cuts
   * off is not passed on.
   */
  onLine(parts: Buffer[], bytes: number): void;
  /** The byte that ends a line, if it is not a newline. */
  delimiter?: number;
  maxBytes?: number;
  /** Called once for a line over `maxBytes`, which is then skipped without being kept. */
  onOverflow?(): void;
}

export function readLines(stream: Readable, reader: LineReader): void {
  const { delimiter = NEWLINE, maxBytes = Infinity } = reader;
  let parts: Buffer[] = [];
  let length = 0;

  stream.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length;) {
      const end = chunk.indexOf(delimiter, start);
      const part = chunk.subarray(start, end === -1 ? undefined : end + 1);
      const hadRoom = length <= maxBytes;
      start += part.length;
      length += part.length;

      if (length <= maxBytes) parts.push(part);
      else if (hadRoom) reader.onOverflow?.();
      if (end === -1) return;

      if (length <= maxBytes) reader.onLine(parts, length);
      parts = [];
      length = 0;
    }
  });
}
