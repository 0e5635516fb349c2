import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { z } from 'zod';
import type { ServerRun } from '../../apps/server-logs/server-run.ts';
import { JsonChannel } from '../../base/json/json-channel.ts';
import {
  MAX_BATCH_LINES,
  MAX_LINE_LENGTH,
  RUN_UPGRADE,
  type RunMessage,
} from '../../base/net/run-protocol.ts';
import { ToolError } from '../../base/tool-error.ts';
import { checkAccess } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';

const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

const outputLine = z.object({
  number: z.int(),
  stream: z.enum(['stdout', 'stderr']),
  // A line that was cut ends with a remark on how much is missing.
  text: z.string().max(MAX_LINE_LENGTH + 100),
  at: z.number(),
});

const runMessage: z.ZodType<RunMessage> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('start'), command: z.string() }),
  z.object({ type: z.literal('output'), lines: z.array(outputLine).max(MAX_BATCH_LINES) }),
  z.object({ type: z.literal('flushed'), id: z.int() }),
  z.object({ type: z.literal('exit'), status: z.union([z.int(), z.string().max(20)]) }),
]);

/** Takes the output of a dev server from the socket that `sightline run` has upgraded. */
export function serveRun(context: TransportDependencies, request: IncomingMessage, socket: Duplex): void {
  const { client, project } = checkAccess(context, request);
  if (client !== undefined)
    throw new ToolError(
      'FORBIDDEN',
      "A client's token cannot send a server's output.",
      'Use "sightline run".',
    );
  if (request.headers.upgrade !== RUN_UPGRADE) {
    throw new ToolError(
      'UNSUPPORTED',
      `The running Sightline speaks ${RUN_UPGRADE}, and was asked for ${request.headers.upgrade ?? 'nothing'}.`,
      'Quit the running one, so that both are the same version.',
    );
  }
  socket.write(`HTTP/1.1 101 Switching Protocols\r\nConnection: Upgrade\r\nUpgrade: ${RUN_UPGRADE}\r\n\r\n`);

  const channel = new JsonChannel(socket, socket, '\n');
  let run: ServerRun | undefined;
  channel.listen({
    maxBytes: MAX_MESSAGE_BYTES,
    onOverflow: () => socket.destroy(),
    onMessage(sent) {
      const message = runMessage.safeParse(sent).data;
      if (message?.type === 'start' && !run)
        run = context.serverLogs.open(message.command, project, (flush) => channel.send(flush));
      else if (message && message.type !== 'start' && run) run.receive(message);
      else socket.destroy();
    },
  });
  socket.once('end', () => socket.destroy());
  socket.once('close', () => channel.afterMessages(() => run?.disconnect()));
}
