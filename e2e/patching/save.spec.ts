import { expect, test } from '@playwright/test';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveCopy } from './apps.ts';
import { useStage, WAYS } from './stage.ts';

const FILE = 'src/pricing.ts';

for (const way of WAYS) {
  test.describe(`Saving patches ${way}`, () => {
    const stage = useStage('react', way);

    test('keeps line endings and the byte order mark, and can be undone and redone', async () => {
      const { agent, app, shows } = stage;
      const original = `\uFEFF${app.read(FILE).replaceAll('\n', '\r\n')}`;
      app.write(FILE, original);
      await agent.call('check_app');
      await stage.click('#count');
      await agent.call('patch_code', {
        file: FILE,
        oldText: '{\n  return net * 0;',
        newText: '{\n  const rate = 1;\n  return net * rate;',
      });
      await stage.patch('pricing', 'UNIT', '10', '7');
      expect(await agent.call('save_patch')).toMatchObject({ files: [FILE], status: 'ok', reloaded: false });
      const saved = original
        .replace('10', '7')
        .replace('return net * 0', 'const rate = 1;\r\n  return net * rate');
      expect(app.read(FILE)).toBe(saved);
      await shows('#price', '14');
      expect((await agent.fail('save_patch')).code).toBe('NOT_FOUND');

      for (let step = 0; step < 3; step++) expect((await agent.call('undo')).undone).toBe(true);
      expect(app.read(FILE)).toBe(original);
      expect((await agent.call('check_app')).status).toBe('ok');
      await shows('#price', '10');
      for (let step = 0; step < 3; step++) expect((await agent.call('redo')).redone).toBe(true);
      expect(app.read(FILE)).toBe(saved);

      app.edit(FILE, '= 7', '= 8');
      expect((await agent.call('undo')).reason).toContain('has changed on disk meanwhile');
      await agent.call('check_app');
    });

    test('refuses a file outside the project, and one that has changed on disk', async () => {
      const { agent, app } = stage;
      const file = 'src/Badge.jsx';
      await agent.call('patch_code', { file, oldText: "'new'", newText: "'patched'" });
      const stranger = await connectHttp(stage.host, { name: 'fixer', project: tempFolder() });
      expect((await stranger.fail('save_patch')).error).toContain('is outside the project');
      app.edit(file, "'new'", "'edited'");
      expect(await agent.fail('save_patch', { file })).toMatchObject({ code: 'CONFLICT' });
      expect(app.read(file)).toContain("'edited'");
      await stranger.close();
    });
  });
}

test('the person sees the diff of a save, and nothing is written without approval', async () => {
  const [host, app] = await Promise.all([startAttendedHost({ allowHotPatching: true }), serveCopy('react')]);
  const agent = await connectHttp(host, { name: 'fixer', project: app.root });
  async function decide(decision: object) {
    const { id, effect, preview } = await host.nextRequest();
    host.approvals.decide(id, decision);
    return { effect, ...preview };
  }
  try {
    await agent.call('open_page', { url: app.url });
    const before = app.read(FILE);
    const patch = { file: FILE, oldText: 'UNIT = 10', newText: 'UNIT = 20' };
    await Promise.all([agent.call('patch_code', patch), decide({ approved: true, edited: 'UNIT = 30' })]);
    const after = before.replace('UNIT = 10', 'UNIT = 30');

    const [, asked] = await Promise.all([agent.fail('save_patch'), decide({ approved: false })]);
    expect(asked).toMatchObject({
      effect: 'code',
      kind: 'code',
      subject: expect.stringContaining(FILE),
      before,
      after,
    });
    expect(app.read(FILE)).toBe(before);
    await Promise.all([agent.call('save_patch'), decide({ approved: true })]);
    expect(app.read(FILE)).toBe(after);
  } finally {
    await agent.close();
    await Promise.all([app.close(), host.close()]);
  }
});
