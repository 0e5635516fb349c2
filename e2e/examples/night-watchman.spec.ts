import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Cleanup } from '../../services/base/async/cleanup.ts';
import { startDemo } from '../../services/cli/demo/demo.ts';
import { startGitHub } from '../../services/testing/github.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { runExample } from '../../services/testing/run-node.ts';
import { expect, launchControlCenter, test } from '../support/control-center.ts';

const FIX = 'function discountFor(code) {\n  return COUPONS[code.toUpperCase()].percent;\n}';

const cleanup = new Cleanup();
test.afterAll(() => cleanup.run(console.error));

test('the Night Watchman meets an error, patches it once approved, verifies it and reports', async () => {
  const github = await startGitHub();
  cleanup.add(github.close);
  const env = await github.newRepository();
  await github.api('POST', '/issues', { title: 'The welcome code does nothing' });
  const demo = await startDemo(tempFolder());
  cleanup.add(demo.close);
  const center = await launchControlCenter({ env, flags: ['--allow-hot-patching'] });
  cleanup.add(center.close);
  const fix = join(center.home, 'fix.js');
  writeFileSync(fix, FIX);

  const place = { home: center.home, project: demo.folder };
  const clicks = ['--click', 'Add Yirgacheffe', '--click', 'Apply code'];
  const output = runExample(
    place,
    'night-watchman',
    '--url',
    demo.url,
    ...clicks,
    '--fix',
    fix,
    '--issue',
    '1',
  );

  async function approve(shown: string): Promise<void> {
    // If the script fails first, its own error says more than a time-out would.
    await Promise.race([output, expect(center.approvals).toContainText(shown, { timeout: 60_000 })]);
    expect(await github.api('GET', '/issues/1/comments')).toEqual([]);
    await center.approvals.getByRole('button', { name: 'Approve' }).first().click();
  }
  await approve('toUpperCase');
  await approve('New comment on #1');

  expect(await output).toMatch(/reading 'percent'[^]*`discountFor`[^]*Verified.*10%[^]*Reported/);
  expect(await github.api('GET', '/issues/1/comments')).toMatchObject([
    { body: expect.stringContaining('code.toUpperCase()') },
  ]);
  expect(readFileSync(join(demo.folder, 'src/pricing.js'), 'utf8')).toContain('COUPONS[code]');

  const witness = await connectHttp(center, { project: demo.folder });
  cleanup.add(witness.close);
  const { results } = await witness.call('query_raw_memories', { query: 'discountFor' });
  expect(results[0].response).toContain('Plan: patch it');
  const { entries } = await witness.call('get_activity', { agent: 'night-watchman', maxTokens: 20_000 });
  expect(entries.filter(({ decision }: any) => decision === 'approved').map(({ tool }: any) => tool)).toEqual(
    ['patch_code', 'manage_issue_comment'],
  );
});
