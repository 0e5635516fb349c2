import { type ClientRequest, type IncomingMessage, request, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { HOST_PROTOCOL, type HostFile } from '../base/host-file.ts';
import { isRecord, tryParseJson } from '../base/json/json.ts';
import { AGENT_HEADER, GUESSED_PROJECT_HEADER, PROBE_HEADER, PROJECT_HEADER } from '../base/net/headers.ts';
import { VERSION } from '../base/package.ts';
import { type Failure, ToolError } from '../base/tool-error.ts';

export interface Sender {
  agent?: string;
  project: string;
  isProjectGuessed?: boolean;
  isProbe?: boolean;
}

/** Begins an authenticated request. Node's own client is used because fetch gives up after five minutes. */
export function requestHost(
  host: HostFile,
  path: string,
  { agent, project, isProjectGuessed, isProbe }: Sender,
  options: Omit<RequestOptions, 'headers'> & { headers?: Record<string, string> },
): ClientRequest {
  if (host.protocol !== HOST_PROTOCOL) {
    throw new ToolError(
      'UNSUPPORTED',
      `The running Sightline (${host.version}, process ${host.pid}) speaks protocol version ${host.protocol}, and this one (${VERSION}) speaks ${HOST_PROTOCOL}.`,
      'Quit the running one, so that both are the same version.',
    );
  }
  const headers = {
    ...options.headers,
    authorization: `Bearer ${host.token}`,
    [PROJECT_HEADER]: encodeURIComponent(project),
    ...(isProjectGuessed && { [GUESSED_PROJECT_HEADER]: '1' }),
    ...(isProbe && { [PROBE_HEADER]: '1' }),
    ...(agent !== undefined && { [AGENT_HEADER]: encodeURIComponent(agent) }),
  };
  return request(new URL(path, host.mcpUrl), { ...options, headers });
}

export async function readFailure(response: IncomingMessage): Promise<ToolError> {
  const body = tryParseJson(await text(response));
  if (isRecord(body) && typeof body.code === 'string') return ToolError.fromJSON(body as unknown as Failure);
  return new ToolError(
    'UNAVAILABLE',
    `What answers on Sightline's port is not this version of Sightline (HTTP ${response.statusCode ?? 0}).`,
    'Quit it, and start Sightline again.',
  );
}
