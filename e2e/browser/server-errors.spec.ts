import { connectHttp } from '../../services/testing/mcp-client.ts';
import { tempProject } from '../../services/testing/project.ts';
import { runServer } from '../support/run-server.ts';
import { button, expect, test } from './fixtures.ts';

const SHOP = {
  'lib/pricing.mjs': `export function total(cart) {\n  const tax = 1.2;\n  return cart.items.length * tax;\n}\n`,
  'server.mjs': `import { createServer } from 'node:http';
    import { total } from './lib/pricing.mjs';
    const page = \`<title>Shop</title><button onclick="fetch('/pay')">Pay</button>
      <button onclick="fetch('/fine')">Fine</button><button onclick="fetch('/crash')">Crash</button>\`;
    const server = createServer(({ url }, response) => {
      console.error('GET ' + url);
      if (url === '/crash') total(null);
      try {
        if (url === '/pay') total({});
      } catch (error) {
        console.error(error);
        response.statusCode = 500;
      }
      response.setHeader('content-type', 'text/html').end(page);
    }).listen(0, '127.0.0.1', () => console.log('On http://127.0.0.1:' + server.address().port));`,
};
const FAILURE = {
  message: "TypeError: Cannot read properties of undefined (reading 'length')",
  at: 'lib/pricing.mjs:3',
};

test("an action's reply has the server errors that it caused, and no others", async ({ host }) => {
  const [project, elsewhere] = [tempProject(SHOP), tempProject(SHOP)];
  const noisy = `setInterval(() => console.error(new Error('of another project')), 20); import('./server.mjs')`;
  const servers = await Promise.all([
    runServer(host.home, project, ['server.mjs']),
    runServer(host.home, elsewhere, ['-e', noisy]),
  ]);
  const [{ url }] = servers;
  const agent = await connectHttp(host, { name: 'shopper', project });
  try {
    const running = async () =>
      (await agent.raw('get_server_logs')).isError ? [] : (await agent.call('get_server_logs')).servers;
    await expect.poll(running).toMatchObject([{ status: 'running' }, { status: 'running' }]);
    expect((await agent.call('open_page', { url })).serverErrors).toBeUndefined();
    for (let round = 0; round < 3; round++) {
      expect((await agent.call('click', button('Pay'))).serverErrors).toEqual([FAILURE]);
      expect((await agent.call('click', button('Fine'))).serverErrors).toBeUndefined();
    }
    const pay = { do: 'click', ...button('Pay') };
    expect((await agent.call('perform', { steps: [pay, pay] })).serverErrors).toEqual([
      { ...FAILURE, count: 2 },
    ]);
    expect((await agent.call('navigate_page', { url: `${url}pay` })).serverErrors).toEqual([FAILURE]);
    expect((await agent.call('get_server_logs', { filter: 'pricing', limit: 1 })).entries).toMatchObject([
      { ...FAILURE, type: 'error', stack: expect.stringContaining('at total') },
    ]);
    expect((await agent.call('click', button('Crash'))).serverErrors).toEqual([
      { message: expect.stringContaining("null (reading 'items')"), at: FAILURE.at },
    ]);
    await agent.call('close_page');
  } finally {
    await agent.close();
    await Promise.all(servers.map((server) => server.close()));
  }
});
