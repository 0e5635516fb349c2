import { expect, test } from '@playwright/test';
import { build, type Plugin } from 'vite';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveApp } from '../support/vite-app.ts';
import { serveCopy } from './apps.ts';

let host: Awaited<ReturnType<typeof serve>>;
test.beforeAll(
  async () => void (host = await serve({ config: { allow: ['code'], allowHotPatching: true } })),
);
test.afterAll(() => host.close());

async function open(app: { root: string; url: string }, url = app.url) {
  const agent = await connectHttp(host, { name: test.info().testId, project: app.root });
  await agent.call('open_page', { url });
  await agent.call('wait_for', { target: { css: '#count' } });
  return agent;
}

const stale = (note: string) => ({
  status: 'stale',
  updated: [],
  errors: [],
  note: expect.stringContaining(note),
});

test('a page is stale for a file that it has not loaded, and when its dev server is down', async () => {
  const app = await serveCopy('react');
  const agent = await open(app);
  expect(await agent.call('check_app', { files: ['src/Late.jsx'] })).toMatchObject(
    stale('has not loaded src/Late.jsx'),
  );

  await app.close();
  app.edit('src/pricing.ts', '= 10', '= 20');
  expect((await agent.call('click', { target: { css: '#count' } })).note).toMatch(
    /stale: .* src\/pricing.ts/,
  );
  expect(await agent.call('check_app')).toMatchObject(stale('The dev server does not answer'));
  await agent.close();
});

test('a dev server that does not watch its files is found out, even after a reload', async () => {
  const app = await serveCopy('react', undefined, { server: { watch: null } });
  const agent = await open(app);
  app.edit('src/pricing.ts', '= 10', '= 20');
  app.edit('src/basket.js', '+ 1', '+ 2');
  const unnoticed = /has not noticed the change to (src\/(pricing.ts|basket.js)(, |\.)){2}/;
  expect(await agent.call('check_app')).toMatchObject({
    status: 'stale',
    note: expect.stringMatching(unnoticed),
  });
  await agent.call('reload_page');
  expect(await agent.call('check_app')).toMatchObject({
    status: 'stale',
    note: expect.stringMatching(unnoticed),
  });
  await Promise.all([agent.close(), app.close()]);
});

test('a production build is stale once its source is edited', async () => {
  const app = await serveCopy('react');
  const built = await serveApp('patch-react', {
    production: true,
    config: { root: app.root, build: { sourcemap: true } },
  });
  const agent = await open(app, built.url);
  expect((await agent.call('check_app')).status).toBe('ok');
  app.edit('src/pricing.ts', '= 10', '= 20');
  expect(await agent.call('check_app')).toMatchObject(stale('src/pricing.ts. It is a build'));
  await Promise.all([agent.close(), app.close(), built.close()]);
});

test("a Vite that serves the app as one bundle, as Angular's does, takes no patch", async () => {
  const bundle: Plugin = {
    name: 'bundle',
    transformIndexHtml: { order: 'pre', handler: (html) => html.replace('/src/main.jsx', '/main.js') },
    configureServer({ middlewares, config: { root } }) {
      const built = build({
        root,
        configFile: false,
        logLevel: 'silent',
        build: {
          write: false,
          minify: false,
          sourcemap: 'inline',
          rolldownOptions: { output: { codeSplitting: false } },
        },
      });
      middlewares.use('/main.js', async (_, response) => {
        const { code } = (await built).output.find(({ isEntry }) => isEntry);
        response.writeHead(200, { 'content-type': 'text/javascript' }).end(code);
      });
    },
  };
  const app = await serveCopy('react', undefined, { plugins: [bundle] });
  const agent = await open(app);
  for (const patch of [
    { className: 'pricing', methodName: 'UNIT', source: '20' },
    { file: 'src/pricing.ts', oldText: '= 10', newText: '= 20' },
  ]) {
    expect(await agent.fail('patch_code', patch)).toMatchObject({
      code: 'UNSUPPORTED',
      error: expect.stringContaining('in a bundle (main.js)'),
    });
  }
  await agent.call('click', { target: { css: '#count' } });
  expect((await agent.call('evaluate', { expression: 'price.textContent' })).result).toBe('10');
  await Promise.all([agent.close(), app.close()]);
});
