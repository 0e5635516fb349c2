import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { messageOf } from '../../base/errors.ts';
import { isRecord, tryParseJson } from '../../base/json/json.ts';
import { PROBE_HEADER } from '../../base/net/headers.ts';
import { VERSION } from '../../base/package.ts';
import { ToolError } from '../../base/tool-error.ts';
import { PROBE_VARIABLE } from '../../base/variables.ts';
import type { ShimCommand } from '../connect/shim-command.ts';

const REVISION = '2026-07-28';

/** This MCP revision needs no `initialize` handshake, so one request tests the whole round trip. */
const LIST_TOOLS = JSON.stringify({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/list',
  params: {
    _meta: {
      'io.modelcontextprotocol/protocolVersion': REVISION,
      'io.modelcontextprotocol/clientInfo': { name: 'doctor', version: VERSION },
      'io.modelcontextprotocol/clientCapabilities': {},
    },
  },
});

export async function countToolsOverHttp(
  url: string,
  authorization: string,
  remedy: string,
  signal: AbortSignal,
): Promise<number> {
  const headers = {
    authorization,
    [PROBE_HEADER]: '1',
    accept: 'application/json, text/event-stream',
    'content-type': 'application/json',
    'mcp-protocol-version': REVISION,
    'mcp-method': 'tools/list',
  };
  const reply = await fetch(url, { method: 'POST', headers, body: LIST_TOOLS, signal }).then(
    (response) => response.text(),
    messageOf,
  );
  return countTools(reply, url, remedy);
}

export async function countToolsOverStdio(
  { command, args, env }: ShimCommand,
  remedy: string,
  signal: AbortSignal,
): Promise<number> {
  const shim = spawn(command, args, { env: { ...process.env, ...env, [PROBE_VARIABLE]: '1' }, signal });
  const reply = await new Promise<string>((resolve) => {
    let complaint = '';
    shim.stderr.on('data', (data: Buffer) => (complaint += data.toString()));
    shim.on('error', (error) => resolve(error.message)).on('close', () => resolve(complaint));
    createInterface(shim.stdout).once('line', resolve);
    shim.stdin.on('error', () => undefined).write(`${LIST_TOOLS}\n`);
  });
  shim.stdin.end();
  return countTools(reply, command, remedy);
}

function countTools(reply: string, source: string, remedy: string): number {
  const message = tryParseJson(reply);
  const tools = isRecord(message) && isRecord(message.result) ? message.result.tools : undefined;
  if (Array.isArray(tools)) return tools.length;
  throw new ToolError('UNAVAILABLE', `${source} listed no tools: ${reply.trim().slice(0, 300)}`, remedy);
}
