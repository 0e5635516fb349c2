import { expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { connectShim } from '../../testing/mcp-client.ts';
import { supervisedApp } from '../../testing/supervised-app.ts';

const rows = Array.from({ length: 4000 }, (_, id) => ({ id, text: `"é😀\\${id}"\n` }));
const LARGE = { rows, text: JSON.stringify(rows), byId: { ...rows } };

test('a value that the host reads and writes in slices arrives whole, by every way in', async () => {
  const { host, agent } = await supervisedApp({ allow: ['code'] });
  const shim = await connectShim(host, { name: 'ada' });
  onTestFinished(() => shim.close());
  const echo = { id: 'store', method: 'echo', args: [LARGE] };
  const maxTokens = 10_000_000;

  const replies = [
    await shim.call('call_method', { ...echo, maxTokens }),
    await agent.call('call_method', { ...echo, maxTokens }),
    (await postApi(host, 'neural-link/call_method', echo)).body,
    (
      await agent.call('run_script', {
        code: `return tools.call_method(${JSON.stringify(echo)});`,
        maxTokens,
      })
    ).result,
  ];
  expect(replies.map(({ result }) => JSON.stringify(result) === JSON.stringify(LARGE))).toEqual(
    Array(4).fill(true),
  );
});

test("a flood of console lines keeps its order, and the app's next reply follows it", async () => {
  const { host, app, agent } = await supervisedApp();
  const messages = Array.from({ length: 3000 }, (_, line) => `line ${line}`);
  for (const message of messages) app.send({ method: 'console_log', params: { type: 'log', message } });
  await agent.call('get_instance_properties', { id: 'store', properties: ['id'] });
  expect(host.bridge.console.all().map(({ message }) => message)).toEqual(messages);
});
