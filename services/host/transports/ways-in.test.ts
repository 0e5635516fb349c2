import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../testing/host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';

let host;
beforeAll(async () => {
  host = await serve();
  await connectApp(host);
});
afterAll(() => host.close());

test('8 agents making 1,000 calls at once each get their own replies', async () => {
  const agents = await Promise.all(
    Array.from({ length: 8 }, (_, index) =>
      (index < 7 ? connectShim : connectHttp)(host, { name: `agent-${index}` }),
    ),
  );
  await Promise.all(
    agents.map(async (agent, index) => {
      const ids = Array.from({ length: 1000 }, (_, call) => `${index}-${call}`);
      const replies = await Promise.all(
        ids.map((id) => agent.call('get_instance_properties', { id, properties: ['id'] })),
      );
      expect(replies.map(({ properties }) => properties.id)).toEqual(ids);
      await agent.close();
    }),
  );
});
