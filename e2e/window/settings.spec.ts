import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { expect, test } from './stage.ts';

test('Settings saves what was meant, and says what it cannot take', async ({ launch, own }) => {
  const user = tempFolder();
  mkdirSync(join(user, 'shop'));
  const center = await launch({ env: { HOME: user } });
  const path = join(center.home, 'config.json');
  const saved = () => JSON.parse(readFileSync(path, 'utf8'));
  const main = await center.show('Settings');
  const enter = async (label: string, text: string) => {
    await main.getByLabel(label).fill(text);
    await main.getByLabel(label).press('Enter');
  };
  const says = (text: string) => expect(center.window.getByText(text)).toBeVisible();

  await enter('Reply size', '4,000');
  await expect.poll(saved).toMatchObject({ maxTokens: 4000 });
  await enter('Call time-out', '1,5');
  await says('“1,5” is not a number of seconds.');
  await enter('Project', '~/gone');
  await says('gone is not a folder.');
  await enter('Project', '~/shop');
  await expect(main.getByLabel('Project')).toHaveValue(join(user, 'shop'));

  writeFileSync(path, JSON.stringify({ ...saved(), allowedOrigins: ['https://by-hand.test'] }));
  await main.getByLabel('Other origins').fill('https://typed.test');
  await center.window.keyboard.press('ControlOrMeta+1');
  await expect(main.getByLabel('Other origins')).toBeHidden();
  await expect.poll(saved).toMatchObject({ allowedOrigins: ['https://by-hand.test', 'https://typed.test'] });

  const agent = await own(connectHttp(center, { name: 'ada' }));
  const moved = agent.call('set_project', { path: center.home });
  await center.approvals.getByRole('button', { name: 'Approve' }).click();
  expect(await moved).toEqual({ project: center.home });
});
