import { afterAll, beforeAll, expect, test } from 'vitest';
import { startAttendedHost } from '../../../testing/attended-host.ts';
import { connectMemory } from '../../../testing/memory.ts';
import { mentionsIn } from './mentions.ts';

let host, agent, fix, visit;
const ids = (nodes) => nodes.map(({ id }) => id);

beforeAll(async () => {
  host = await startAttendedHost({ allow: ['destroy'] });
  agent = await connectMemory(host);
  ({ id: fix } = await agent.remember(`Fixed #42 in ${agent.project}/src/Cart.jsx:12.`, 'monday'));
  ({ id: visit } = await agent.remember('Cart.jsx now reads `api/prices.py`.', 'tuesday'));
  await agent.call('summarize_sessions', { sessionId: 'monday', summary: 'Closed issue 42 by rounding.' });
});
afterAll(() => host.close());

test.each([
  ['See [the guide](./docs/a.md#L3), (src/b.test.ts:1:2).', ['file:docs/a.md', 'file:src/b.test.ts']],
  ['app/(shop)/[id]/page.tsx and src\\win.cs', ['file:app/(shop)/[id]/page.tsx', 'file:src/win.cs']],
  ['PR 7, (#8) and https://github.com/a/b/issues/9', ['issue-7', 'issue-8', 'issue-9']],
  ['Node.js, e.g. v1.2, process.env, https://a.example/x.js, color: #333, &#39; other/repo#5', []],
  ['('.repeat(200_000) + '.a '.repeat(50_000), []],
])('mentions, case %#', (text, expected) => {
  expect(mentionsIn(text, '/project')).toEqual(expected);
});

test('files and issues link the memories and summaries that name them', async () => {
  expect(await agent.call('get_node', { id: 'src/Cart.jsx' })).toEqual({
    id: 'file:src/Cart.jsx',
    type: 'FILE',
    name: 'src/Cart.jsx',
  });
  expect(ids((await agent.call('get_neighbors', { id: 'Cart.jsx' })).neighbors)).toEqual([visit, fix]);
  expect((await agent.call('get_neighbors', { id: '#42' })).neighbors).toMatchObject([
    { id: 'summary_monday', type: 'SUMMARY', relationship: 'MENTIONS', target: 'issue-42' },
    { id: fix, type: 'MEMORY', description: expect.stringContaining('Fixed #42') },
  ]);
  expect((await agent.fail('get_node', { id: "x' OR 1=1" })).code).toBe('NOT_FOUND');
});

test('nodes are found by name and by words', async () => {
  expect(ids((await agent.call('search_nodes', { query: 'prices' })).nodes)).toEqual([
    'file:api/prices.py',
    visit,
  ]);
  expect(ids((await agent.call('search_nodes', { query: 'rounded' })).nodes)).toEqual(['summary_monday']);
});

test('a walk stops at its depth, and a cut one has no loose edges', async () => {
  const walk = (args) => agent.call('query_hybrid_graph', { nodeId: '#42', ...args });
  expect(ids((await walk({ maxDepth: 1 })).nodes)).toEqual(['issue-42', 'summary_monday', fix]);
  expect(ids((await walk({ maxDepth: 4 })).nodes)).toContain('file:api/prices.py');
  const { nodes, edges, note } = await walk({ maxDepth: 4, maxTokens: 400 });
  expect(note).toContain('left out');
  expect(ids(nodes)).toEqual(expect.arrayContaining(edges.flatMap(({ source, target }) => [source, target])));
});

test('a brief leads with the summary', async () => {
  expect(await agent.call('pre_brief_session', { targetId: '42', limit: 1 })).toMatchObject({
    target: { id: 'issue-42' },
    context: [{ episodicContext: 'Closed issue 42 by rounding.' }],
  });
});

test('the focus moves, fades, and forgets an erased memory', async () => {
  const focus = async () =>
    (await agent.call('get_context_frontier')).strategicNeighbors.map(({ id, weight }) => [id, weight]);
  expect(await focus()).toEqual([]);
  for (const targetNodeId of ['Cart.jsx', visit, 'faster checkout'])
    await agent.call('mutate_frontier', { targetNodeId });
  expect(await focus()).toEqual([
    ['faster checkout', 1],
    [visit, 0.5],
    ['file:src/Cart.jsx', 0.25],
  ]);
  await agent.call('mutate_frontier', { targetNodeId: 'faster checkout', weight: 0 });
  await agent.call('delete_memory', { id: visit });
  expect(await focus()).toEqual([['file:src/Cart.jsx', 0.25]]);
  expect((await agent.fail('get_node', { id: 'api/prices.py' })).code).toBe('NOT_FOUND');
});
