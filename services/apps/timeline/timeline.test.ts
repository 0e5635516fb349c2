import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { tempFolder } from '../../testing/host.ts';
import { supervisedApp } from '../../testing/supervised-app.ts';

const label = (entry) => entry.message ?? entry.url ?? entry.arguments.id;

test('calls, console lines and requests keep one order across pages, a restart and an export', async () => {
  const { host: first, app, agent } = await supervisedApp();
  const expected = [];
  for (let round = 0; round < 4; round++) {
    await agent.call('get_instance_properties', { id: `call ${round}`, properties: ['id'] });
    await sleep(3);
    first.bridge.console.add(app.id, {
      type: round ? 'log' : 'error',
      message: `Line ${round}`,
      timestamp: 0,
    });
    await sleep(3);
    first.timeline.addRequest({ pageId: 'p', method: 'GET', url: `/request/${round}`, status: 200 });
    await sleep(3);
    expected.push(`call ${round}`, `Line ${round}`, `/request/${round}`);
  }
  await first.close();
  const host = await startAttendedHost({}, first.home);

  const paged = [];
  for (let cursor = {}; cursor;) {
    const { entries, older } = await host.timeline.page({}, 1, cursor);
    paged.unshift(...entries.map(label));
    cursor = older;
  }
  expect(paged).toEqual(expected);

  const find = async (filter) => (await host.timeline.page(filter, 50)).entries.map(label);
  expect(await find({ text: 'line 2' })).toEqual(['Line 2']);
  expect(await find({ failuresOnly: true })).toEqual(['Line 0']);
  expect(await find({ kinds: ['call'], agent: 'ada' })).toHaveLength(4);

  const path = join(tempFolder(), 'timeline.jsonl');
  expect(await host.timeline.export(path)).toBe(12);
  const exported = readFileSync(path, 'utf8').trim().split('\n');
  expect(exported.map((line) => label(JSON.parse(line)))).toEqual(expected);
  await host.close();
});
