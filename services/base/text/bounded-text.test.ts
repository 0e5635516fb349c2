import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer';
import { expect, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { textOf } from '../../testing/mcp-client.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';
import { boundedText } from './bounded-text.ts';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const hash = (index, encoding) => createHash('sha256').update(String(index)).digest(encoding);
const tree = (depth) => ({
  className: 'Neo.container.Base',
  id: `neo-container-${depth}`,
  items: depth ? many(4, () => tree(depth - 1)) : [],
});
const rows = many(2000, (id) => ({
  id,
  name: `Customer ${id}`,
  email: `user${id}@example.test`,
  total: id * 1.37,
}));

test.each(
  Object.entries({
    rows: { items: rows, count: rows.length },
    list: rows,
    tree: { tree: tree(6) },
    keys: Object.fromEntries(rows.map((row) => [row.name, row.id])),
    code: {
      source: readFileSync(new URL('../../core/pipeline/pipeline.ts', import.meta.url), 'utf8').repeat(5),
    },
    prose: readFileSync('LICENSE', 'utf8').repeat(50),
    hashes: many(1000, (index) => hash(index, 'hex')),
    base64: { blob: many(1000, (index) => hash(index, 'base64')).join('') },
    chinese: { text: '购物车里还没有任何商品，请先挑选。'.repeat(1000) },
    emoji: { text: '🛒🧾📦'.repeat(5000) },
    numbers: many(9000, (index) => index * 7),
  }),
)('%s is cut to fit a real tokenizer, and says so', (_, value) => {
  const text = boundedText(value, 2000, (needed) => `Ask for ${needed}.`);
  expect(countTokens(text)).toBeLessThanOrEqual(2100);
  expect(countTokens(text)).toBeGreaterThan(1000);
  expect(text).toMatch(/more (items|keys|characters)/);
  expect(text).not.toMatch(/\\ud[89ab]/);

  const needed = Number(/Ask for (\d+)/.exec(text)[1]);
  expect(boundedText(value, needed, () => '')).toBe(
    typeof value === 'string' ? value : JSON.stringify(value),
  );
});

test('a cut keeps the small members and whole rows', () => {
  const { items, count } = JSON.parse(boundedText({ items: rows, count: 2000 }, 500, () => ''));
  expect(count).toBe(2000);
  expect(items).toEqual([...rows.slice(0, items.length - 1), `… ${2001 - items.length} more items`]);
});

test('a model gets more with maxTokens, and a program gets all', async () => {
  const { host, agent } = await supervisedApp({}, { answer: () => ({ properties: { rows } }) });
  const args = { id: 'grid', properties: ['rows'] };
  const { truncated } = await agent.call('get_instance_properties', args);
  const maxTokens = Number(/maxTokens: (\d+)/.exec(truncated)[1]);

  expect(await agent.call('get_instance_properties', { ...args, maxTokens })).toEqual({
    properties: { rows },
  });
  expect((await postApi(host, 'all/get_instance_properties', args)).body).toEqual({ properties: { rows } });
});

test('the rest of a cut change comes from the journal, without running it again', async () => {
  const { agent, methodCalls } = await supervisedApp(
    { allow: ['code'] },
    { answer: () => ({ result: rows }) },
  );
  const [, callId, maxTokens] = /callId: \\"(.+?)\\", maxTokens: (\d+)/.exec(
    textOf(await agent.raw('call_method', risky())),
  );

  const { entries } = await agent.call('get_activity', { callId, maxTokens: Number(maxTokens) });
  expect(entries[0].result).toEqual({ result: rows });
  expect(methodCalls()).toHaveLength(1);
});
