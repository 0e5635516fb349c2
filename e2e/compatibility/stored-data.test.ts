import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../services/testing/api.ts';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { tempProject } from '../../services/testing/project.ts';

/** A data folder as each release left it. Add one when a stored format changes, and never edit an old one. */
const HOMES = join(import.meta.dirname, 'homes');

test.each(readdirSync(HOMES))('the data folder of %s opens whole', async (release) => {
  const home = tempFolder();
  cpSync(join(HOMES, release), home, { recursive: true });
  const host = await startAttendedHost({}, home);
  const project = tempProject({
    '.git/config': '[remote "origin"]\n\turl = https://git.test/acme/shop.git\n',
  });
  const agent = await connectHttp(host, { name: 'reader', project });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
  });

  const { entries } = await agent.call('get_activity', { agent: 'codex' });
  expect(entries.map(({ tool }) => tool)).toEqual([
    'add_memory',
    'add_memory',
    'summarize_sessions',
    'mutate_frontier',
  ]);
  expect((await host.timeline.page({ kinds: ['console'] }, 10)).entries).toMatchObject([
    { message: 'Cart loaded' },
  ]);

  const { memories } = await agent.call('get_session_memories', { sessionId: 'coupons' });
  expect(memories.map(({ response }) => response)).toEqual([
    'Coupon codes are looked up in src/pricing.js.',
    'They must be upper case. 大文字 ☕',
  ]);
  expect((await agent.call('query_raw_memories', { query: 'coupon codes' })).results[0].id).toBe(
    memories[0].id,
  );
  expect((await agent.call('get_all_summaries')).summaries).toMatchObject([
    { sessionId: 'coupons', memoryCount: 2 },
  ]);
  expect(JSON.stringify(await agent.call('get_context_frontier'))).toContain(memories[1].id);

  expect(host.policy.decide({ agent: 'codex', tool: 'evaluate', effect: 'code', app: 'shop' })).toBe(
    'granted',
  );
  expect(host.credentials.isRevoked('cursor')).toBe(true);
  const { token } = JSON.parse(readFileSync(join(HOMES, release, 'credentials.json'), 'utf8')).clients[0];
  const headers = { authorization: `Bearer ${token}` };
  expect((await postApi(host, 'neural-link/healthcheck', {}, { headers })).body.bridge.agentId).toBe('codex');
});
