import { expect, test } from '@playwright/test';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveCopy } from './apps.ts';

test("the person's version of a patch is what runs, and the agent is told even if it does not compile", async () => {
  const [host, app] = await Promise.all([startAttendedHost({ allowHotPatching: true }), serveCopy('react')]);
  const agent = await connectHttp(host, { name: 'fixer' });
  const patch = { className: 'pricing', methodName: 'tax', source: '(net: number) => net * 2' };
  /** The window's editor starts from the code as the diff shows it, which is not the agent's argument. */
  async function approveWith(factor: string) {
    const { id, preview } = await host.nextRequest();
    const source = preview.after.replace('* 2', factor);
    host.approvals.decide(id, { approved: true, edited: source });
    return { editedByPerson: { source } };
  }
  try {
    await agent.call('open_page', { url: app.url });
    await agent.call('click', { target: { css: '#count' } });

    const [failure, broken] = await Promise.all([agent.fail('patch_code', patch), approveWith('* *')]);
    expect(failure).toMatchObject({ error: expect.stringContaining('does not compile'), ...broken });
    const [result, working] = await Promise.all([agent.call('patch_code', patch), approveWith('* 7')]);
    expect(result).toMatchObject({ success: true, ...working });
    expect(await agent.call('take_snapshot')).toContain('80');
  } finally {
    await agent.close();
    await Promise.all([app.close(), host.close()]);
  }
});
