import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { describe, expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { CLI, environmentFor } from '../../testing/host.ts';
import { connectShim } from '../../testing/mcp-client.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';

const TRANSPORTS = {
  stdio: ({ home }) =>
    new StdioClientTransport({
      command: process.execPath,
      args: [CLI, 'mcp', 'neural-link'],
      env: environmentFor(home),
    }),
  http: ({ address }) =>
    new StreamableHTTPClientTransport(new URL(`${address.mcpUrl}/neural-link`), {
      requestInit: { headers: { authorization: `Bearer ${address.token}` } },
    }),
};
const ERAS = { legacy: { mode: 'legacy' }, modern: { mode: { pin: '2026-07-28' } } };

describe.each(Object.keys(TRANSPORTS))('over %s', (transport) => {
  test.each(Object.keys(ERAS))(
    'a %s client is named, served, told of progress and can cancel',
    async (era) => {
      const { host, methodCalls } = await supervisedApp();
      const client = new Client({ name: 'editor', version: '1' }, { versionNegotiation: ERAS[era] });
      await client.connect(TRANSPORTS[transport](host));
      onTestFinished(() => client.close());
      expect(client.getProtocolEra()).toBe(era);

      const { tools } = await client.listTools();
      expect(tools.find(({ name }) => name === 'healthcheck').annotations).toEqual({ readOnlyHint: true });
      const read = { name: 'get_instance_properties', arguments: { id: 'cart', properties: ['id'] } };
      expect((await client.callTool(read)).content).toEqual([
        { type: 'text', text: '{"properties":{"id":"cart"}}' },
      ]);
      await expect(client.callTool({ name: 'no_such_tool' })).rejects.toThrow('There is no tool');

      const cancel = new AbortController();
      const progress = [];
      const options = { signal: cancel.signal, onprogress: ({ message }) => progress.push(message) };
      const held = client.callTool({ name: 'call_method', arguments: risky() }, options);
      expect((await host.nextRequest()).agent).toMatch(/^editor/);
      await expect.poll(() => progress).toEqual(['Waiting for the person to approve.']);

      cancel.abort();
      await expect(held).rejects.toThrow();
      await expect.poll(() => host.approvals.list()).toEqual([]);
      expect(methodCalls()).toEqual([]);
    },
  );
});

test('closing an /api request cancels it', async () => {
  const { host } = await supervisedApp();
  const cancel = new AbortController();
  const held = postApi(host, 'neural-link/call_method', risky(), { signal: cancel.signal });
  await host.nextRequest();
  cancel.abort();
  await expect(held).rejects.toThrow();
  await expect.poll(() => host.approvals.list()).toEqual([]);
});

test('two copies of one client are two agents', async () => {
  const { host } = await supervisedApp();
  const copies = [await connectShim(host), await connectShim(host)];
  for (const copy of copies) await copy.client.listTools();
  expect(host.agents.list().map(({ name }) => name)).toEqual(['ada', 'test-client', 'test-client-2']);
  await Promise.all(copies.map((copy) => copy.close()));
});
