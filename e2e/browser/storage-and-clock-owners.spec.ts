import { expect, test } from '@playwright/test';
import { storedText } from '../../services/testing/disk.ts';
import { shareOwners } from './owners.ts';

const world = shareOwners();

test('a clearing waits for the person, who sees what goes and can undo it', async () => {
  const { host, ada, bob, person, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/storage') });
  await ada.call('manage_storage', { action: 'write', area: 'cookies', key: 'sid', value: 'walrus-cookie' });
  await ada.call('manage_storage', {
    action: 'write',
    area: 'local',
    key: 'authToken',
    value: 'walrus-token',
  });
  await ada.call('manage_storage', { action: 'write', area: 'local', key: 'count', value: '7' });
  await bob.call('open_page', { url: site.url('/storage') });
  expect(await bob.call('manage_storage', { action: 'read' })).toEqual({
    ...{ origin: site.url(''), cookieJar: [], local: {}, session: {}, indexedDB: [] },
  });

  const clearing = ada.call('manage_storage', { action: 'clear' });
  const request = await host.nextRequest();
  expect(request).toMatchObject({
    effect: 'destroy',
    preview: {
      subject: `At ${site.url('')}: clear 1 entry in cookies, 2 entries in local storage`,
      changes: expect.arrayContaining([{ path: 'local storage: count', before: '7' }]),
    },
  });
  host.approvals.decide(request.id, { approved: true });
  await clearing;
  expect(await person.evaluate(tab, 'localStorage.length')).toBe(0);

  await host.servers['neural-link'].history.undoCall(request.callId);
  expect(await person.evaluate(tab, '[localStorage.length, document.cookie.length]')).toEqual([2, 17]);
  const activity = await ada.call('get_activity');
  expect(JSON.stringify([request, activity]) + storedText(host.home)).not.toContain('walrus');
});

test('a tab that changes hands gets the real time back', async () => {
  const { ada, person, site } = world;
  const tab = await ada.call('open_page', { url: site.url('/clock') });
  await ada.call('manage_clock', { action: 'pause', time: '2001-01-01', timeZone: 'Asia/Tokyo' });
  await person.takeBack(tab);
  const [now, offset] = await person.evaluate(tab, '[Date.now(), new Date().getTimezoneOffset()]');
  expect(Math.abs(now - Date.now())).toBeLessThan(60_000);
  expect(offset).toBe(new Date().getTimezoneOffset());
});
