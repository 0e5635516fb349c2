import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { tempHome } from '../../testing/host.ts';

async function start(home = tempHome()) {
  const host = await startAttendedHost({}, home);
  onTestFinished(() => host.close());
  /** Which of these agents get PAUSED when they call. */
  async function paused(...names: string[]) {
    const refused = [];
    for (const name of names) {
      const { body } = await postApi(
        host,
        'host/get_activity',
        {},
        { headers: { 'x-sightline-agent': name } },
      );
      if (body.code === 'PAUSED') refused.push(name);
    }
    return refused;
  }
  return { host, agents: host.agents, paused, restart: () => host.close().then(() => start(home)) };
}

test('the pause of one agent outlasts a restart, and the agent is listed so that it can be resumed', async () => {
  const first = await start();
  await first.paused('ada');
  first.agents.setPaused('ada', true);

  const second = await first.restart();
  expect(second.agents.list().map((agent) => agent.toJSON())).toMatchObject([
    { name: 'ada', connected: false, paused: true },
  ]);
  expect(await second.paused('ada', 'bo')).toEqual(['ada']);
  second.agents.setPaused('ada', false);
  expect(await (await second.restart()).paused('ada', 'bo')).toEqual([]);
});

test('Pause all outlasts a restart, and Resume all leaves an agent that was paused on its own', async () => {
  const first = await start();
  await first.paused('ada', 'bo');
  first.agents.setPaused('ada', true);
  first.agents.setAllPaused(true);

  const { agents, paused } = await first.restart();
  expect(await paused('ada', 'bo', 'newcomer')).toEqual(['ada', 'bo', 'newcomer']);
  agents.setAllPaused(false);
  expect(await paused('ada', 'bo', 'newcomer')).toEqual(['ada']);
  expect(agents.pauseState.summary).toBe('ada is paused');
});

test('not all are paused while one has been resumed', async () => {
  const { agents, paused } = await start();
  await paused('ada', 'bo');
  agents.setAllPaused(true);
  expect([agents.allPaused, agents.pauseState.summary]).toEqual([true, 'All agents are paused']);
  agents.setPaused('ada', false);
  expect([agents.allPaused, agents.pauseState.summary]).toEqual([false, 'Only ada may run']);
  expect(await paused('ada', 'bo')).toEqual(['bo']);
  agents.setAllPaused(true);
  expect(await paused('ada', 'bo')).toEqual(['ada', 'bo']);
});

test('a damaged record of pauses lets no agent run until the person resumes them', async () => {
  const home = tempHome();
  writeFileSync(join(home, 'pauses.json'), '{"version": 1, "al');
  const { agents, paused, restart } = await start(home);
  expect(await paused('ada')).toEqual(['ada']);
  agents.setAllPaused(false);
  expect(await (await restart()).paused('ada')).toEqual([]);
});

test('a pause that cannot be saved is in force, and the person is told', async () => {
  const { host, agents, paused } = await start();
  mkdirSync(join(host.home, 'pauses.json', 'in the way'), { recursive: true });
  expect(() => agents.setAllPaused(true)).toThrow('will not outlast a restart');
  expect(await paused('ada')).toEqual(['ada']);
});
