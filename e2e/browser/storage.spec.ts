import { connectHttp } from '../../services/testing/mcp-client.ts';
import { expect, launch, onBothBackends, read, test } from './fixtures.ts';

const MASK = expect.stringMatching(/^\[masked:\w+\]$/);

onBothBackends((backend) => {
  let host, agent;
  let count = 0;
  const storage = (args) => agent.call('manage_storage', args);
  const contents = () => read(agent, 'contents()');
  const reload = () => agent.call('navigate_page', { action: 'reload' });

  test.beforeAll(async () => void (host = await launch(backend, { allow: ['code', 'destroy'] })));
  test.afterAll(() => host.close());
  // Each agent has storage of its own.
  test.beforeEach(async ({ site }) => {
    agent = await connectHttp(host, { name: `keeper-${++count}` });
    await agent.call('open_page', { url: site.url('/storage') });
  });
  test.afterEach(async () => {
    await agent.call('close_page');
    await agent.close();
  });

  test('reads every area, masks secrets, and says which cookies do not apply', async ({ site }) => {
    const inDatabase = { action: 'read', area: 'indexedDB', database: 'shop', store: 'orders' };
    expect((await agent.fail('manage_storage', inDatabase)).code).toBe('NOT_FOUND');
    expect(await read(agent, 'indexedDB.databases()')).toEqual([]);

    await read(agent, 'seed()');
    const domain = '127.0.0.1';
    expect(await storage({ action: 'read' })).toEqual({
      origin: site.url(''),
      cookieJar: [
        {
          ...{ name: 'cart', value: 'three', domain, path: '/api', expires: 'session' },
          note: expect.stringContaining('does not apply to this page, /storage: only addresses under /api'),
        },
        {
          name: 'connect.sid',
          value: MASK,
          domain,
          path: '/',
          expires: 'session',
          httpOnly: true,
          sameSite: 'Lax',
        },
        { name: 'theme', value: 'dark', domain, path: '/', expires: expect.stringMatching(/^20/) },
      ],
      refused: [
        `"embed" from POST ${site.url('/api/cookies')} was not stored, because it has SameSite=None without Secure.`,
      ],
      local: { count: '7', prefs: { rows: 10, accessToken: MASK } },
      session: { draft: 'Dear Ada' },
      indexedDB: [
        {
          name: 'shop',
          version: 1,
          stores: [
            { name: 'files', count: 1 },
            { name: 'orders', keyPath: 'id', count: 3 },
          ],
        },
      ],
    });
    expect(await storage({ ...inDatabase, offset: 1, limit: 1 })).toMatchObject({
      total: 3,
      records: [
        { key: 2, value: { id: 2, at: '[Date 1970-01-01T00:00:00.002Z]', tags: { '[Set]': ['new'] } } },
      ],
      more: '1 more from offset 2.',
    });
    expect(await read(agent, 'calls')).toBe(0);

    await agent.call('navigate_page', { url: site.url('/storage', 'localhost') });
    expect(await storage({ action: 'read' })).toMatchObject({ cookieJar: [], indexedDB: [] });
    expect(await storage({ action: 'clear' })).toMatchObject({ removed: 0 });
    const foreign = { action: 'write', area: 'cookies', key: 'a', value: 'b', attributes: { domain } };
    expect((await agent.fail('manage_storage', foreign)).error).toContain('does not cover localhost');
  });

  test('writes and removes in each area, and undo takes each back after a reload', async () => {
    await read(agent, 'seed()');
    const before = await contents();
    const orders = { area: 'indexedDB', database: 'shop', store: 'orders' };
    const changes = [
      { action: 'write', area: 'cookies', key: 'theme', value: 'light' },
      {
        action: 'write',
        area: 'cookies',
        key: 'cart',
        value: 'four',
        attributes: { path: '/', maxAge: 600 },
      },
      { action: 'write', area: 'local', key: 'prefs', value: { rows: 25 } },
      { action: 'remove', area: 'local', key: 'count' },
      { action: 'write', area: 'session', key: 'draft', value: 'Dear Grace' },
      { action: 'write', ...orders, value: { id: 1 } },
      { action: 'remove', ...orders, key: 2 },
    ];
    for (const change of changes) await storage(change);
    const after = await contents();
    expect(after).toMatchObject({
      jar: ['cart=four', 'theme=light'],
      local: [['prefs', '{"rows":25}']],
      draft: 'Dear Grace',
      orders: [
        [1, null, null],
        [3, 3, true],
      ],
    });

    await reload();
    for (const change of changes)
      expect(await agent.call('undo'), change.area).toMatchObject({ undone: true });
    expect(await contents()).toEqual(before);
    for (const change of changes)
      expect(await agent.call('redo'), change.area).toMatchObject({ redone: true });
    expect(await contents()).toEqual(after);
  });

  test('undoes a clearing exactly, and overwrites nothing that the app has written since', async () => {
    await read(agent, 'seed()');
    const before = [await contents(), await storage({ action: 'read' })];
    expect(await storage({ action: 'clear' })).toMatchObject({ removed: 10 });
    expect(await contents()).toEqual({ jar: [''], local: [], draft: null, orders: [] });

    await reload();
    await read(agent, 'localStorage.setItem("count", "0")');
    const refusal = await agent.call('undo');
    expect(refusal).toMatchObject({
      undone: false,
      reason: expect.stringContaining('"count" in local storage'),
    });
    expect((await contents()).orders).toEqual([]);

    await storage({ action: 'remove', area: 'local', key: 'count' });
    expect(await agent.call('undo', { txId: refusal.txId })).toMatchObject({ undone: true });
    expect([await contents(), await storage({ action: 'read' })]).toEqual(before);
  });

  test('refuses what cannot be stored or copied, and loses nothing', async () => {
    await read(agent, 'seed()');
    const key = "crypto.subtle.generateKey({ name: 'AES-GCM', length: 128 }, false, ['encrypt'])";
    await read(agent, `${key}.then((key) => withStore('files', (store) => store.put(key, 'key')))`);
    const before = await contents();
    const orders = { area: 'indexedDB', database: 'shop', store: 'orders' };
    for (const [args, code] of [
      [{ action: 'clear' }, 'UNSUPPORTED'],
      [{ action: 'write', area: 'local', key: 'count' }, 'INVALID_ARGUMENT'],
      [{ action: 'write', area: 'local', key: 'count', value: '[masked:0a1b2c3d]' }, 'INVALID_ARGUMENT'],
      [{ action: 'clear', area: 'local', key: 'count' }, 'INVALID_ARGUMENT'],
      [{ action: 'remove', area: 'session', key: 'absent' }, 'NOT_FOUND'],
      [{ action: 'write', area: 'cookies', key: 'theme', value: 'a;b' }, 'INVALID_ARGUMENT'],
      [
        { action: 'write', area: 'cookies', key: 'theme', value: 'x', attributes: { sameSite: 'None' } },
        'INVALID_ARGUMENT',
      ],
      [{ action: 'write', ...orders, key: 9, value: { id: 1 } }, 'INVALID_ARGUMENT'],
      [{ action: 'write', ...orders, store: 'absent', key: 1, value: 1 }, 'NOT_FOUND'],
    ] as const) {
      expect.soft((await agent.fail('manage_storage', args)).code, JSON.stringify(args)).toBe(code);
    }
    expect(await contents()).toEqual(before);
    expect((await agent.call('undo')).reason).toBe('nothing-to-undo');
  });
});
