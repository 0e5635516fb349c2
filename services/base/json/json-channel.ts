import type { Readable, Writable } from 'node:stream';
import { Inbox } from '../async/inbox.ts';
import type { Steps } from '../async/slices.ts';
import { readLines } from '../files/lines.ts';
import { concatenate, tryParseJsonInSteps } from './json-parser.ts';
import { writeJson } from './json-writer.ts';
import { isLarge } from './json.ts';

interface Receiver {
  /** `message` is undefined for a line that is not JSON. */
  onMessage(message: unknown): void;
  maxBytes?: number;
  onOverflow?(): void;
}

/** JSON messages over a pair of streams, each ended by one character. Large ones are read and written in slices. */
export class JsonChannel {
  readonly #input: Readable;
  readonly #output: Writable;
  readonly #delimiter: string;
  readonly #incoming: Inbox;
  readonly #outgoing = new Inbox();

  constructor(input: Readable, output: Writable, delimiter: string) {
    this.#input = input;
    this.#output = output;
    this.#delimiter = delimiter;
    this.#incoming = new Inbox(input);
  }

  listen(receiver: Receiver): void {
    function* read(parts: Buffer[]): Steps<void> {
      const line = yield* concatenate(parts);
      receiver.onMessage(yield* tryParseJsonInSteps(line.subarray(0, -1)));
    }
    readLines(this.#input, {
      ...receiver,
      delimiter: this.#delimiter.charCodeAt(0),
      onLine: (parts, bytes) => this.#incoming.add(bytes, read(parts)),
    });
  }

  /** `onWritten` is called when the stream has taken the message, or has failed. */
  send(message: object, onWritten?: (error?: Error | null) => void): void {
    this.#outgoing.add(0, this.#write(message, onWritten));
  }

  /** Runs `action` after the messages that have arrived so far. */
  afterMessages(action: () => void): void {
    this.#incoming.afterwards(action);
  }

  *#write(message: object, onWritten?: (error?: Error | null) => void): Steps<void> {
    if (!isLarge(message)) {
      this.#output.write(JSON.stringify(message) + this.#delimiter, onWritten);
      return;
    }
    yield* writeJson(message, (piece) => this.#output.write(Buffer.from(piece)));
    this.#output.write(this.#delimiter, onWritten);
  }
}
