import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import pLimit from 'p-limit';
import type { HostFile } from '../base/host-file.ts';
import { tryParseJson } from '../base/json/json.ts';
import type { Failure } from '../base/tool-error.ts';
import { CLI, environmentFor } from './host.ts';

interface AgentOptions {
  name?: string;
  set?: string;
  project?: string;
}

export type TestAgent = Awaited<ReturnType<typeof connect>>;

/** A real MCP client on the stdio shim. */
export function connectShim({ home }: { home: string }, { name, set = 'all', project }: AgentOptions = {}) {
  const args = [CLI, 'mcp', set, ...(name ? ['--agent', name] : [])];
  const env = environmentFor(home);
  const transport = new StdioClientTransport({ command: process.execPath, args, env, cwd: project });
  // While the pipe is full, the SDK adds a "drain" listener for each message, so messages are sent in turn.
  const [send, inTurn] = [transport.send.bind(transport), pLimit(1)];
  transport.send = (message) => inTurn(() => send(message));
  return connect(transport);
}

/** A real MCP client on Streamable HTTP. */
export function connectHttp(
  { address }: { address: HostFile },
  { name, set = 'all', project }: AgentOptions = {},
) {
  const headers = {
    authorization: `Bearer ${address.token}`,
    ...(name && { 'x-sightline-agent': encodeURIComponent(name) }),
    ...(project && { 'x-sightline-project': encodeURIComponent(project) }),
  };
  return connect(
    new StreamableHTTPClientTransport(new URL(`${address.mcpUrl}/${set}`), {
      requestInit: { headers },
      fetch: fetchWithOwnSignal,
    }),
  );
}

/**
 * The SDK passes one signal to all its fetches, and Node's fetch leaves a listener on it until the request is
 * garbage-collected. A dependent signal adds no listener.
 */
function fetchWithOwnSignal(url: string | URL, init?: RequestInit): Promise<Response> {
  return fetch(url, { ...init, signal: init?.signal && AbortSignal.any([init.signal]) });
}

export function textOf({ content }: CallToolResult): string {
  return content.find((block) => block.type === 'text')?.text ?? '';
}

export async function connect(transport: Transport) {
  const client = new Client({ name: 'test-client', version: '1.0.0' });
  await client.connect(transport);
  const raw = async (name: string, args: object = {}, options?: RequestOptions) =>
    (await client.callTool({ name, arguments: { ...args } }, undefined, options)) as CallToolResult;

  return {
    client,
    raw,
    /** The parsed result, or its plain text. Throws if the call fails. */
    async call(name: string, args?: object, options?: RequestOptions): Promise<any> {
      const result = await raw(name, args, options);
      if (result.isError) throw new Error(`${name} failed: ${textOf(result)}`);
      return tryParseJson(textOf(result)) ?? textOf(result);
    },
    /** The failure. Throws if the call succeeds. */
    async fail(name: string, args?: object): Promise<Failure> {
      const result = await raw(name, args);
      if (!result.isError) throw new Error(`${name} should have failed, and gave ${textOf(result)}`);
      return JSON.parse(textOf(result));
    },
    close: () => client.close(),
  };
}
