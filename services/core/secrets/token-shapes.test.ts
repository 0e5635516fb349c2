import { expect, onTestFinished, test } from 'vitest';
import { storedText } from '../../testing/disk.ts';
import { knowledgeAgent } from '../../testing/knowledge.ts';
import { connectMemory } from '../../testing/memory.ts';
import { tempProject } from '../../testing/project.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';
import { MASK } from './secrets.ts';

const body = (length: number) => 'LEAKED'.padEnd(length, '7Q');

/** Each token is put together from its start and a body, so that no scanner takes this file for a leak. */
const TOKENS = Object.values({
  GitHub: { ghp_: 36, gho_: 36, github_pat_: 82 },
  GitLab: { 'glpat-': 20, 'glrt-': 20, 'gldt-': 20 },
  npm: { npm_: 36 },
  PyPI: { 'pypi-AgE': 150 },
  'Hugging Face': { hf_: 34 },
  OpenAI: { 'sk-': 48, 'sk-proj-': 156 },
  Stripe: { sk_live_: 99, rk_test_: 24, whsec_: 32 },
  SendGrid: { [`SG.${body(22)}.`]: 43 },
  Slack: { 'xoxb-1-2-': 24, 'xoxp-1-2-': 32, 'xoxc-1-': 64, 'xapp-1-A1-': 64 },
  AWS: { AKIA: 16, ASIA: 16 },
  Google: { AIza: 35, 'ya29.': 200, 'GOCSPX-': 28 },
}).flatMap((starts) => Object.entries(starts).map(([start, length]) => start + body(length)));

const WEBHOOKS = ['hooks.slack.com/services/T1/B1/', 'discord.com/api/webhooks/1/'];

/** Each sample as it is written, and as it reads once its masks are stars. */
const SAMPLES = [
  ...TOKENS.map((token) => [`walrus ${token} ends`, 'walrus * ends']),
  ...WEBHOOKS.map((address) => [`walrus ${address}${body(24)} ends`, `walrus ${address}* ends`]),
];
const starred = (text: string) => text.replace(MASK, '*');

test('a token is masked by its shape alone, whatever comes before it', async () => {
  const { agent } = await supervisedApp({ allow: ['code'] });
  const echo = async (text: string) => starred((await agent.call('call_method', risky(text))).result);
  for (const [written, expected] of SAMPLES) expect(await echo(written)).toBe(expected);
  for (const before of ['"a\\n', '\u001b[32m', 'a%3D', 'a%20', '('])
    expect(await echo(TOKENS.map((token) => before + token).join(' '))).toBe(
      TOKENS.map(() => `${before}*`).join(' '),
    );
});

test('no token reaches the journal, a memory or the search index', async () => {
  const { host, agent } = await supervisedApp({ allow: ['code'] });
  const [written, expected] = [0, 1].map((side) => SAMPLES.map((sample) => sample[side]).join('\n'));
  const memory = await connectMemory(host);
  const knowledge = await knowledgeAgent(host, tempProject({ 'notes.md': written }));
  for (const client of [memory, knowledge]) onTestFinished(() => client.close());

  await agent.call('call_method', risky(written));
  await memory.remember(written);
  expect((await memory.responses()).map(starred)).toEqual([expected]);
  expect(starred((await knowledge.search('walrus'))[0].excerpt)).toContain('walrus * ends');
  expect(storedText(host.home)).toContain('walrus [masked:');
  expect(storedText(host.home)).not.toMatch(/leaked/i);
});
