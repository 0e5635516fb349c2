import type { Readable } from 'node:stream';

const NEWLINE = 0x0a;

interface LineReader {
  /** Gets each line with its newline. A line that the stream's end cuts off is not passed on. */
  onLine(line: Buffer): void;
  maxBytes?: number;
  /** Called once for a line over `maxBytes`, which is then skipped without being kept. */
  onOverflow?(): void;
}

export function readLines(stream: Readable, reader: LineReader): void {
  const { maxBytes = Infinity } = reader;
  let parts: Buffer[] = [];
  let length = 0;

  stream.on('data', (chunk: Buffer) => {
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const part = chunk.subarray(start, newline === -1 ? undefined : newline + 1);
      const hadRoom = length <= maxBytes;
      start += part.length;
      length += part.length;

      if (length <= maxBytes) parts.push(part);
      else if (hadRoom) reader.onOverflow?.();
      if (newline === -1) return;

      if (length <= maxBytes) reader.onLine(parts.length === 1 ? part : Buffer.concat(parts));
      parts = [];
      length = 0;
    }
  });
}
