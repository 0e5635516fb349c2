import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { stopListening } from '../../services/base/net/listen.ts';
import { serveNeoApp } from '../apps/neo/serve.ts';
import { serveApp, type ServedApp } from '../support/vite-app.ts';
import { button, expect, onBothBackends, test } from './fixtures.ts';

let app: ServedApp;
test.beforeAll(async () => void (app = await serveApp('browser/react')));
test.afterAll(() => app.close());

onBothBackends(() => {
  test('waits for the work that a click started, and for nothing that ran anyway', async ({
    agent,
    open,
    site,
  }) => {
    await open('/work?busy');
    const click = (name) => agent.call('click', button(name));

    expect(await click('Nothing')).toEqual({
      settled: true,
      target: { role: 'button', name: 'Nothing' },
      note: expect.stringMatching(/^Nothing changed/),
    });
    expect(await click('Chain')).toEqual({
      settled: true,
      target: { role: 'button', name: 'Chain' },
      dom: { changed: [{ from: 'Result: none', to: 'Result: chain done' }] },
      requests: [{ method: 'GET', url: site.url('/api/slow?ms=200'), status: 200 }],
    });
    expect((await click('Trusted')).dom.changed[0].to).toBe('Result: trusted true');
    expect(await click('Xhr')).toMatchObject({
      requests: [{ status: 503 }],
      dom: { changed: [{ to: 'Result: status 503' }] },
    });
    expect((await click('Lazy')).dom.changed[0].to).toBe('Result: Lazy part');
    expect((await click('Worker')).dom.changed[0].to).toBe('Result: worked');
    expect((await click('Socket')).dom.changed[0].to).toBe('Result: echo hello');
    expect((await click('Toast')).dom.added).toEqual(['Saved (gone again)']);
    expect((await click('Reject')).errors[0].message).toBe('Uncaught (in promise) TypeError: promise broke');
    expect((await click('Cancelled')).settled).toBe(true);
    expect(await click('Late')).toMatchObject({ settled: false, pending: ['timer of 20000 ms'] });
  });

  test('returns at a dialog, and holds up no other call', async ({ agent, open }) => {
    await open('/work');
    expect(await agent.call('click', button('Confirm'))).toMatchObject({
      settled: false,
      dialog: { type: 'confirm', message: 'Delete it?' },
    });
    for (const [tool, args] of [
      ['take_snapshot'],
      ['take_screenshot'],
      ['click', button('Nothing')],
      ['evaluate', { expression: '1' }],
    ] as const) {
      expect((await agent.fail(tool, args)).error).toContain('confirm dialog: "Delete it?"');
    }
    expect((await agent.call('handle_dialog', { accept: true })).dom.changed[0].to).toBe('Result: deleted');
    expect((await agent.fail('handle_dialog', { accept: true })).code).toBe('NOT_FOUND');

    expect((await agent.call('click', button('Prompt'))).dialog).toEqual({
      type: 'prompt',
      message: 'Name?',
      defaultText: 'draft',
    });
    expect((await agent.call('handle_dialog', { accept: true, text: 'Ada' })).dom.changed[0].to).toBe(
      'Result: named Ada',
    );
  });

  test("tells a click's React render from that of a poll", async ({ agent, open }) => {
    // The test answers each request itself, so a poll renders during the click and in a turn of its own.
    const held = { '/poll': [], '/click': [] };
    const server = createServer(({ url }, response) => {
      held[url].push(response.setHeader('access-control-allow-origin', '*'));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const arrived = async (path, count) => {
      while (held[path].length < count) await once(server, 'request');
      return held[path][count - 1];
    };
    try {
      const opening = open(
        `${app.url}?poll&server=http://127.0.0.1:${(server.address() as AddressInfo).port}`,
      );
      (await arrived('/poll', 1)).end();
      await opening;
      for (let runs = 0; runs < 3; runs++) {
        const poll = await arrived('/poll', runs + 2);
        const clicking = agent.call('click', button('Run held'));
        const request = await arrived('/click', runs + 1);
        poll.end();
        // Only the render of one poll starts the next.
        await arrived('/poll', runs + 3);
        request.end();
        const { settled, dom } = await clicking;
        expect(settled).toBe(true);
        expect(dom).toEqual({ changed: [{ from: `held done ${runs}.`, to: `held done ${runs + 1}.` }] });
      }
    } finally {
      await stopListening(server);
    }
  });

  test('settles beside a poll that may render together with the click', async ({ agent, open }) => {
    await open(`${app.url}?poll`);
    for (let runs = 0; runs < 6; runs++) {
      const { settled, dom } = await agent.call('click', button('Run timer300'));
      expect(settled).toBe(true);
      expect({ ...dom, changed: dom.changed.filter(({ to }) => !to.startsWith('Polled')) }).toEqual({
        changed: [{ from: `timer300 done ${runs}.`, to: `timer300 done ${runs + 1}.` }],
      });
    }
  });

  test('reports a React handler that throws, and an input that rejects its value', async ({
    agent,
    open,
  }) => {
    await open(`${app.url}?poll`);
    expect((await agent.call('click', button('Throw'))).errors).toMatchObject([
      { message: 'Uncaught Error: handler exploded', file: expect.stringMatching(/App\.jsx$/), line: 6 },
    ]);
    expect(JSON.stringify(await agent.call('get_console_logs'))).toContain('handler exploded');

    await agent.call('fill', { target: { name: 'Quantity' }, value: 12 });
    expect((await agent.fail('fill', { target: { name: 'Quantity' }, value: 'many' })).error).toContain(
      'rejected the value: the field still holds "12"',
    );
  });

  test("gives a Neo.mjs app's own session, and follows a click through its workers", async ({
    agent,
    open,
    host,
  }) => {
    const neo = await serveNeoApp({ config: { neuralLinkUrl: host.address.bridgeUrl } });
    try {
      const { sessionId } = await open(neo.url);
      expect(await agent.call('get_worker_topology')).toMatchObject([{ appWorkerId: sessionId }]);
      expect(JSON.stringify(await agent.call('get_component_tree', { depth: 1 }))).toContain(
        'Neo.container.Viewport',
      );
      expect((await agent.call('click', button('Save'))).dom.changed[0].to).toContain('saved 1');
    } finally {
      await neo.close();
    }
  });
});
