import type { Duplex } from 'node:stream';
import { type JSONRPCMessage, parseJSONRPCMessage, type Transport } from '@modelcontextprotocol/server';
import { JsonChannel } from '../../base/json/json-channel.ts';
import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';

/** MCP's stdio framing on a socket. The SDK's own transport would parse a large message in one piece. */
export class SocketTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onerror?: Transport['onerror'];
  onclose?: Transport['onclose'];
  readonly #socket: Duplex;
  readonly #channel: JsonChannel;
  #isClosed = false;

  constructor(socket: Duplex) {
    this.#socket = socket;
    this.#channel = new JsonChannel(socket, socket, '\n');
  }

  start(): Promise<void> {
    this.#socket.once('close', () => void this.close());
    this.#channel.listen({
      // The shim refuses a message at half this size, with an error for its client.
      maxBytes: 2 * MAX_MESSAGE_BYTES,
      onOverflow: () => this.#socket.destroy(),
      onMessage: (message) => {
        if (message === undefined || this.#isClosed) return;
        try {
          this.onmessage?.(parseJSONRPCMessage(message));
        } catch (error) {
          this.onerror?.(error as Error);
        }
      },
    });
    return Promise.resolve();
  }

  send(message: JSONRPCMessage): Promise<void> {
    return new Promise((resolve, reject) => {
      if (this.#isClosed) throw new Error('The shim has disconnected.');
      this.#channel.send(message, (error) => (error ? reject(error) : resolve()));
    });
  }

  close(): Promise<void> {
    if (!this.#isClosed) {
      this.#isClosed = true;
      this.onclose?.();
    }
    return Promise.resolve();
  }
}
