import { STATUS_CODES } from 'node:http';
import type { Duplex } from 'node:stream';
import type { ToolError } from '../tool-error.ts';

/** Answers an HTTP upgrade request, which has no response object of its own. */
export function refuseUpgrade(socket: Duplex, status: number, error: ToolError): void {
  const body = JSON.stringify(error);
  const lines = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status] ?? ''}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  socket.end(`${lines.join('\r\n')}\r\n\r\n${body}`, () => socket.destroy());
}
