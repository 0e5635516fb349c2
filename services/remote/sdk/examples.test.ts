import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FakeGitHub, startGitHub } from '../../testing/github.ts';
import { serve, tempFolder } from '../../testing/host.ts';
import { runExample } from '../../testing/run-node.ts';
import { connect } from './connect.ts';

const FILES = {
  'src/pricing.js':
    'export function applyDiscount(total, coupon) {\n  return total * (1 - coupon.percent / 100);\n}\n',
  'src/shipping.js': 'export function shippingCost(weight) {\n  return weight * 2;\n}\n',
  'src/pricing.test.js':
    "test('applyDiscount takes the coupon discount off', () => applyDiscount(1, coupon));\n",
};

let github: FakeGitHub;
let host: Awaited<ReturnType<typeof serve>>;
const project = tempFolder();
const run = (name: string, ...args: string[]) => runExample({ home: host.home, project }, name, ...args);
const sdk = () => connect({ home: host.home, project, agent: 'test' });

beforeAll(async () => {
  for (const [file, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(project, file)), { recursive: true });
    writeFileSync(join(project, file), text);
  }
  github = await startGitHub();
  host = await serve({ flags: ['--allow', 'external'], env: await github.newRepository(), cwd: project });
});
afterAll(async () => {
  await host.close();
  await github.close();
});

test('type-safety names each wrong argument, with no host', async () => {
  const home = tempFolder();
  expect(await runExample({ home }, 'type-safety')).toMatch(
    /: title: .*number\n.*: query: .*\n.*: labels\.1: /,
  );
  expect(existsSync(join(home, 'host.json'))).toBe(false);
});

test('smart-search prints the best source, and no test', async () => {
  const output = await run('smart-search', 'coupon discount');
  expect(output).toMatch(/results:\n.*src\/pricing.js:1 applyDiscount/);
  expect(output).not.toContain('pricing.test.js');
});

test('self-healing answers a bug once, and remembers its plan', async () => {
  await github.api('POST', '/issues', { title: 'Coupon discount is wrong', labels: ['bug'] });
  await github.api('POST', '/issues', { title: 'Shipping cost idea' });
  expect(await run('self-healing')).toMatch(/^#1 is answered: \S+\n$/);
  expect(await run('self-healing')).toContain('already answered');
  expect(await github.api('GET', '/issues/1/comments')).toMatchObject([
    { body: expect.stringContaining('src/pricing.js:1') },
  ]);
  const { results } = await sdk().Memory_Service.queryMemories({ query: 'coupon' });
  expect(results).toMatchObject([{ prompt: 'Fix #1: Coupon discount is wrong' }]);
});

test('memory-maintenance repairs timestamps in seconds, and no others', async () => {
  const file = join(project, 'memory-backup-old.jsonl');
  const lines = [1_700_000_000, 1_700_000_001_000].map((timestamp, index) => {
    const metadata = { prompt: 'p', thought: 't', response: `r${index}`, sessionId: 'old', timestamp };
    return JSON.stringify({ id: `old-${index}`, metadata, document: `p t r${index}` });
  });
  writeFileSync(file, lines.join('\n'));
  await sdk().Memory_DatabaseService.importDatabase({ file });

  expect(await run('memory-maintenance')).toContain('1 memories to repair');
  expect(await run('memory-maintenance', '--apply')).toContain('1 memories repaired');
  const { memories } = await sdk().Memory_Service.listMemories({ sessionId: 'old' });
  expect(memories.map(({ timestamp }) => Date.parse(timestamp))).toEqual([
    1_700_000_000_000, 1_700_000_001_000,
  ]);
});

test('the knowledge base indexes the issues that sync_all mirrors', async () => {
  const { GH_IssueService, GH_SyncService, KB_DatabaseService, KB_QueryService } = sdk();
  const { issueNumber } = await GH_IssueService.createIssue({
    title: 'Grinder jams',
    body: 'The burr is stuck.',
  });
  await GH_SyncService.runFullSync();
  await KB_DatabaseService.syncDatabase();
  const { topResult } = await KB_QueryService.queryDocuments({ query: 'burr stuck', type: 'ticket' });
  expect(topResult).toContain(`issue-${issueNumber}.md`);
});
