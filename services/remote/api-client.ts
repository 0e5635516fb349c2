import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { messageOf } from '../base/errors.ts';
import type { HostFile } from '../base/host-file.ts';
import { ToolError } from '../base/tool-error.ts';
import type { PendingReply } from '../core/pipeline/replies.ts';
import { readFailure, requestHost, type Sender } from './host-request.ts';
import type { HostStatus, ModelTrial } from './host-status.ts';

const PENDING = 202;
const CONTROL_TIMEOUT_MS = 10_000;

/** Calls a running host over HTTP. Its idle connections do not keep a process alive. */
export class ApiClient {
  readonly #host: HostFile;
  readonly #sender: Sender;

  constructor(host: HostFile, sender: Sender) {
    this.#host = host;
    this.#sender = sender;
  }

  /** Resolves to the whole result, and waits for as long as an approval takes. */
  async call(set: string, tool: string, args: unknown, signal?: AbortSignal): Promise<unknown> {
    const path = `/api/${encodeURIComponent(set)}/${encodeURIComponent(tool)}`;
    let reply = await this.#send('POST', path, args, signal);
    while (reply.status === PENDING) {
      const { approvalId } = reply.body as PendingReply;
      reply = await this.#send('POST', '/api/host/wait_for_approval', { approvalId }, signal);
    }
    return reply.body;
  }

  async status(): Promise<HostStatus> {
    const { body } = await this.#send('GET', '/status', undefined, AbortSignal.timeout(CONTROL_TIMEOUT_MS));
    return body as HostStatus;
  }

  async tryModel(kind: 'embeddings' | 'chat', signal: AbortSignal): Promise<ModelTrial> {
    return (await this.#send('POST', `/doctor/${kind}`, {}, signal)).body as ModelTrial;
  }

  /** Takes the doctor off the list of agents. */
  async endChecks(): Promise<void> {
    await this.#send('POST', '/doctor/leave', {}, AbortSignal.timeout(CONTROL_TIMEOUT_MS));
  }

  async stop(): Promise<void> {
    await this.#send('POST', '/stop', {}, AbortSignal.timeout(CONTROL_TIMEOUT_MS));
  }

  async #send(
    method: string,
    path: string,
    body: unknown,
    signal?: AbortSignal,
  ): Promise<{ status: number; body: unknown }> {
    const headers = { 'content-type': 'application/json' };
    const content = JSON.stringify(body);
    const request = requestHost(this.#host, path, this.#sender, { method, headers, signal }).end(content);
    try {
      const [response] = (await once(request, 'response')) as [IncomingMessage];
      const { statusCode: status = 0 } = response;
      if (status >= 300) throw await readFailure(response);
      return { status, body: await json(response) };
    } catch (error) {
      if (error instanceof ToolError) throw error;
      throw new ToolError(
        'UNAVAILABLE',
        `Sightline did not answer at ${this.#host.mcpUrl} (${messageOf(error)}). The call may or may not have run.`,
        'Check it with "sightline status".',
        { cause: error },
      );
    }
  }
}
