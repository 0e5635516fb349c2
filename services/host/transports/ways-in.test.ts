import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../testing/host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';

/** Every call queues behind thousands of others, so no time-out may depend on the machine's speed. */
const timeout = 600_000;

let host;
beforeAll(async () => {
  host = await serve({ config: { callTimeoutMs: timeout } });
  await connectApp(host);
});
afterAll(() => host.close());

test('8 agents making 1,000 calls at once each get their own replies', { timeout }, async () => {
  const warnings = [];
  process.on('warning', ({ message }) => warnings.push(message));
  const agents = await Promise.all(
    Array.from({ length: 8 }, (_, index) =>
      (index < 7 ? connectShim : connectHttp)(host, { name: `agent-${index}` }),
    ),
  );
  await Promise.all(
    agents.map(async (agent, index) => {
      const ids = Array.from({ length: 1000 }, (_, call) => `${index}-${call}`);
      const replies = await Promise.all(
        ids.map((id) => agent.call('get_instance_properties', { id, properties: ['id'] }, { timeout })),
      );
      expect(replies.map(({ properties }) => properties.id)).toEqual(ids);
      await agent.close();
    }),
  );
  expect(warnings).toEqual([]);
});
