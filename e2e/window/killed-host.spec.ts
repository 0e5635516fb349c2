import { once } from 'node:events';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { expect, launchControlCenter, test } from '../support/control-center.ts';

test('a host that is killed with approvals waiting applies none of them on restart', async () => {
  const first = await launchControlCenter({ config: { approvalHoldMs: 10 } });
  const before = await connectApp(first);
  const asking = await connectHttp(first, { name: 'ada' });
  const { approvalId } = await asking.call('call_method', { id: 'cart', method: 'clear' });
  await expect(first.approvals.getByRole('button', { name: 'Approve', exact: true })).toBeVisible();
  await asking.close();
  const killed = once(first.app.process(), 'exit');
  process.kill(first.address.pid, 'SIGKILL');
  await killed;

  // Even a policy that would now let the call through finds nothing to run.
  const second = await launchControlCenter({ home: first.home, flags: ['--allow', 'code'] });
  const after = await connectApp(second, { id: before.id });
  const agent = await connectHttp(second, { name: 'ada' });
  try {
    expect(await agent.fail('wait_for_approval', { approvalId })).toMatchObject({ code: 'NOT_FOUND' });
    await expect(second.approvals.getByRole('button', { name: 'Approve', exact: true })).toHaveCount(0);
    expect([...before.requests, ...after.requests].map(({ method }) => method)).not.toContain('call_method');
  } finally {
    await agent.close();
    await second.close();
  }
});
