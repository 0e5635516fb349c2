import { execFileSync } from 'node:child_process';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { OUTSIDE_HOST, serveSite } from '../apps/browser/serve.ts';
import type { ControlCenter } from '../support/control-center.ts';
import { button, expect, launch, onBothBackends, test, type TestHost } from './fixtures.ts';

const link = (name) => ({ target: { role: 'link', name } });

/** Those that have not ended. */
function processes(): { pid: number; parent: number; command: string }[] {
  const lines = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,stat=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n');
  return lines.flatMap((line) => {
    const [pid, parent, state, ...command] = line.trim().split(/\s+/);
    return state.startsWith('Z')
      ? []
      : { pid: Number(pid), parent: Number(parent), command: command.join(' ') };
  });
}

function descendantsOf(root: number, all = processes()): typeof all {
  return all
    .filter(({ parent }) => parent === root)
    .flatMap((child) => [child, ...descendantsOf(child.pid, all)]);
}

async function crashPage({ app, address }: TestHost & Partial<ControlCenter>, url: string) {
  if (app) {
    return app.evaluate(({ webContents }, wanted) => {
      const page = webContents.getAllWebContents().find((contents) => contents.getURL() === wanted);
      process.kill(page.getOSProcessId(), 'SIGKILL');
    }, url);
  }
  const renderers = descendantsOf(address.pid).filter(({ command }) => command.includes('--type=renderer'));
  for (const { pid } of renderers) process.kill(pid, 'SIGKILL');
}

onBothBackends((backend) => {
  test('keeps two agents signed in as different users, also when one reconnects', async ({ host, site }) => {
    const [first, second] = await Promise.all(['first', 'second'].map((name) => connectHttp(host, { name })));
    const { pageId } = await first.call('open_page', { url: site.url('/login?user=ada') });
    await second.call('open_page', { url: site.url('/login?user=bob') });
    expect((await second.fail('take_snapshot', { pageId })).error).toContain('belongs to first');
    await first.close();

    const back = await connectHttp(host, { name: 'first' });
    for (const [agent, user] of [
      [back, 'ada'],
      [second, 'bob'],
    ] as const) {
      await agent.call('navigate_page', { action: 'reload' });
      expect(await agent.call('take_snapshot')).toContain(`Signed in as ${user}`);
      await agent.call('close_page');
      await agent.close();
    }
  });

  test('makes a popup a page with a session of its own', async ({ agent, open, site }) => {
    const opener = await open('/obstacles');
    const { popups } = await agent.call('click', link('Popup'));
    expect(popups).toEqual([{ pageId: expect.any(String), url: site.url('/me') }]);
    const { pages } = await agent.call('list_pages');
    expect(pages).toMatchObject([
      { current: true },
      { openerId: opener.pageId, sessionId: expect.any(String) },
    ]);
    expect(JSON.stringify(await agent.call('get_worker_topology'))).toContain(pages[1].sessionId);
    expect(await agent.call('take_snapshot', { pageId: popups[0].pageId })).toContain('Signed in as nobody');
  });

  test('leaves loopback by no address, link, redirect, popup or script', async ({ agent, open, site }) => {
    const outside = site.url('/me', OUTSIDE_HOST);
    await open('/obstacles');
    for (const tool of ['open_page', 'navigate_page'])
      expect((await agent.fail(tool, { url: outside })).code).toBe('DENIED');
    expect((await agent.fail('navigate_page', { url: `/redirect?to=${outside}` })).code).toBe('DENIED');
    for (const name of ['Outside', 'Detour', 'Outside popup']) {
      expect(await agent.fail('click', link(name))).toMatchObject({
        code: 'DENIED',
        error: expect.stringContaining('not on loopback'),
      });
    }
    // On a busy machine the timer fires before the reply, which then reports the refusal.
    await agent.raw('evaluate', {
      expression: `setTimeout(() => location.assign("${outside}?script"), 200)`,
    });
    await expect.poll(async () => JSON.stringify(await agent.call('get_console_logs'))).toContain('?script');

    expect(site.visits.filter((url) => new URL(url).hostname === OUTSIDE_HOST)).toEqual([]);
    expect((await agent.call('list_pages')).pages).toMatchObject([{ url: site.url('/obstacles') }]);
    expect((await open(site.url('/me', `allowed.${OUTSIDE_HOST}`))).title).toBe('Me');
  });

  test('opens only http and https, and gives pages no permission and no way to the host', async ({
    agent,
    open,
    host,
  }) => {
    for (const url of [
      `file://${host.home}/config.json`,
      'javascript:1',
      'data:text/html,hi',
      'chrome://version',
    ]) {
      expect((await agent.fail('open_page', { url })).error).toContain('Only http and https');
    }
    await open('/me');
    const expression = `Promise.all([
      typeof require + typeof process + typeof sightline,
      Notification.requestPermission(),
      fetch("${host.address.mcpUrl}", { method: "POST" }).then(({ status }) => status, () => "blocked"),
    ])`;
    expect((await agent.call('evaluate', { expression })).result).toEqual([
      'undefined'.repeat(3),
      'denied',
      'blocked',
    ]);
  });

  test('says that a server is down, and keeps no tab for it', async ({ agent, open }) => {
    const gone = await serveSite();
    await gone.close();
    expect(await open('/missing')).toMatchObject({ status: 404 });
    expect(await agent.fail('open_page', { url: gone.url('/') })).toMatchObject({
      code: 'UNAVAILABLE',
      error: expect.stringContaining('nothing is listening there'),
    });
    expect((await agent.call('list_pages')).pages).toHaveLength(1);
  });

  test('outlives a page that loops or crashes, and leaves no process when it is killed', async ({ site }) => {
    // The loop must outlast the host's time-out. A shorter one would also fail healthy pages on a busy machine.
    test.slow();
    const host = await launch(backend);
    const { pid } = host.address;
    try {
      const agent = await connectHttp(host, { name: 'tester' });
      const calm = await agent.call('open_page', { url: site.url('/me') });
      const { pageId } = await agent.call('open_page', { url: site.url('/work') });

      expect((await agent.fail('click', button('Spin'))).error).toContain('endless loop');
      expect(await agent.call('take_snapshot', { pageId: calm.pageId })).toContain('Signed in');
      await agent.call('navigate_page', { pageId, action: 'reload' });
      expect((await agent.call('click', button('Trusted'))).settled).toBe(true);

      await crashPage(host, site.url('/work'));
      await expect.poll(async () => (await agent.call('list_pages')).pages[1].state).toBe('crashed');
      expect((await agent.fail('take_snapshot', { pageId })).error).toBe('The page has crashed.');
      expect((await agent.call('navigate_page', { pageId, action: 'reload' })).title).toBe('Work');
      expect((await agent.call('click', button('Trusted'))).dom.changed[0].to).toBe('Result: trusted true');

      const children = descendantsOf(pid).map((child) => child.pid);
      expect(children.length).toBeGreaterThan(2);
      process.kill(pid, 'SIGKILL');
      await expect.poll(() => processes().filter((left) => children.includes(left.pid))).toEqual([]);
      await agent.close();
    } finally {
      await host.close();
    }
  });
});

test('names a browser that is missing', async ({ site }) => {
  const host = await serve({ env: { CHROMIUM: '/no/such/browser' } });
  const agent = await connectHttp(host, { set: 'browser' });
  expect(await agent.call('healthcheck')).toMatchObject({ status: 'unhealthy', running: false });
  expect((await agent.fail('open_page', { url: site.url('/me') })).error).toContain(
    'CHROMIUM names /no/such/browser',
  );
  await agent.close();
  await host.close();
});

test('does not call an action settled when its browser dies', async ({ site }) => {
  const host = await launch('headless');
  const agent = await connectHttp(host, { name: 'tester' });
  await agent.call('open_page', { url: site.url('/work') });
  site.visits.length = 0;

  const clicking = agent.fail('click', button('Hang'));
  await expect.poll(() => site.visits).toContain(site.url('/api/never'));
  const browser = descendantsOf(host.address.pid).find(({ command }) => command.includes('--headless'));
  process.kill(browser.pid, 'SIGKILL');
  expect(await clicking).toMatchObject({
    code: 'APP_GONE',
    error: expect.stringContaining('may or may not have taken effect'),
  });
  await agent.close();
  await host.close();
});
