import { afterAll, beforeAll, expect, test } from 'vitest';
import { serve } from '../../../testing/host.ts';
import { connectMemory } from '../../../testing/memory.ts';
import { WITH_MODEL } from '../../../testing/models.ts';

let host;
beforeAll(async () => {
  host = await serve({ config: WITH_MODEL });
});
afterAll(() => host.close());

async function agentWith(responses) {
  const agent = await connectMemory(host);
  for (const [index, response] of responses.entries()) await agent.remember(response, `s${index}`);
  await agent.untilEmbedded();
  return agent;
}

test('meaning beats a word shared by chance, and a rare name beats meaning', async () => {
  const memories = [
    'Login attempts are throttled, so attackers cannot guess passwords.',
    'The tablecloth in the product photo needs protection from stains.',
    'The invoice export is tracked in ZQ-4417.',
  ];
  const agent = await agentWith(memories);
  expect((await agent.search('brute force protection for account authentication'))[0]).toBe(memories[0]);
  expect((await agent.search('ZQ-4417'))[0]).toBe(memories[2]);
  expect((await agent.search('what is the status of ZQ-4417'))[0]).toBe(memories[2]);
});

test('a memory that ends with a question counts as much as one that does not', async () => {
  const text = 'The cache was stale, so I cleared it. Shall I deploy';
  const agent = await agentWith(['The stale cache.', `${text}?`, `${text}.`]);
  const { results } = await agent.call('query_raw_memories', { query: 'stale cache' });
  const [asking, telling] = ['?', '.'].map((end) => results.find(({ response }) => response === text + end));
  expect(Math.abs(asking.distance - telling.distance)).toBeLessThan(0.05);
});
