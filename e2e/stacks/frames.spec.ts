import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { serve } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { serveVite } from '../apps/stacks/serve.ts';
import { button, launchCenter } from '../browser/fixtures.ts';
import { appOn, outline, placeOf } from '../client/fixtures.ts';

const config = { allow: ['code'], allowHotPatching: true };

test('a frame that a script adds keeps its own components, as a Storybook story does', async () => {
  const host = await serve({ config });
  const shop = await serveVite(host.home, 'react');
  const sharesHook =
    '<script>window.__REACT_DEVTOOLS_GLOBAL_HOOK__ = top.__REACT_DEVTOOLS_GLOBAL_HOOK__; history.replaceState(null, "", "/");</script>';
  const html = readFileSync(join(shop.root, 'index.html'), 'utf8');
  writeFileSync(join(shop.root, 'story.html'), html.replace('<head>', `<head>${sharesHook}`));
  const agent = await connectHttp(host);
  try {
    await agent.call('open_page', { url: shop.url });
    // Touching the empty frame's window makes the browser keep that window for the story.
    const frame = `Object.assign(document.createElement('iframe'), { src: '/story.html' })`;
    await agent.call('evaluate', {
      expression: `void document.body.appendChild(${frame}).contentWindow.name`,
    });
    await expect
      .poll(async () => (await agent.call('get_component_tree')).frames)
      .toMatchObject([{ framework: 'react' }]);
    const { frames } = await agent.call('get_component_tree');
    for (const sessionId of [undefined, frames[0].sessionId]) {
      const { components } = await agent.call('query_component', {
        sessionId,
        selector: { className: 'Counter' },
      });
      expect(components).toMatchObject([{ state: { count: 0 }, source: 'src/components/Counter.jsx:4' }]);
    }
  } finally {
    await agent.close();
    await Promise.all([shop.close(), host.close()]);
  }
});

for (const backend of ['headless', 'embedded']) {
  test(`each frame is a session with its parent (${backend})`, async () => {
    test.setTimeout(180_000);
    const host: any = await (backend === 'headless' ? serve({ config }) : launchCenter(config));
    const [react, vue] = await Promise.all([serveVite(host.home, 'react'), serveVite(host.home, 'vue')]);
    // To the browser, localhost and 127.0.0.1 are two sites, so the React shop runs in another process.
    const page = `<iframe src="${react.url.replace('127.0.0.1', 'localhost')}" height="300"></iframe>
      <iframe src="/inner" width="400" height="380"></iframe>
      <iframe sandbox srcdoc="<label><input type=checkbox>Read</label>"></iframe><iframe></iframe>`;
    const site = createServer(({ url }, response) => {
      response.setHeader('content-type', 'text/html');
      response.end(url === '/inner' ? `<iframe src="${vue.url}" height="340"></iframe>` : page);
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    const agent = await connectHttp(host, { project: react.root });
    try {
      const top = await agent.call('open_page', {
        url: `http://127.0.0.1:${(site.address() as AddressInfo).port}/`,
      });
      const topology = () => agent.call('get_worker_topology');
      await expect
        .poll(async () => (await topology()).map(({ framework }) => framework).sort(), { timeout: 60_000 })
        .toEqual(['dom', 'dom', 'react', 'vue']);
      const sessions = await topology();
      const [inReact, inVue] = ['react', 'vue'].map((name) =>
        sessions.find(({ framework }) => framework === name),
      );
      const inner = sessions.find(({ url }) => url.endsWith('/inner'));
      expect([inReact, inner, inVue]).toMatchObject(
        [top, top, inner].map(({ sessionId }) => ({ parentSessionId: sessionId, tabId: top.pageId })),
      );
      const { frames } = await agent.call('get_component_tree');
      expect(frames.map(({ sessionId }) => sessionId).sort()).toEqual(
        [inReact.sessionId, inner.sessionId].sort(),
      );

      for (const [index, { sessionId }] of [inReact, inVue].entries()) {
        const app = appOn(agent, sessionId);
        await expect.poll(() => app.find('Counter')).toBeDefined();
        expect(outline((await app.call('get_component_tree')).tree)).toBe(
          'App(Shop(Product Product Counter Cart))',
        );
        await app.set('Counter', { 'state.count': 10 * index });
        const id = await app.idOf('Counter');
        const { components } = await agent.call('click', {
          target: { ...button('More').target, componentId: id },
        });
        expect(components).toMatchObject([{ id, sessionId, changes: [{ after: 10 * index + 1 }] }]);
      }

      // No timer or listener ever fires in a frame that may not run scripts.
      const ticked = await agent.call('click', { target: { role: 'checkbox' } });
      expect([ticked.dom, ticked.errors]).toEqual([{ states: ['checkbox "Read": checked'] }, undefined]);
      expect(await agent.call('take_snapshot')).toContain('checkbox "Read" [checked]');

      const app = appOn(agent, inReact.sessionId);
      const sum = { target: { ...button('Sum').target, componentId: await app.idOf('Counter') } };
      const [{ file, line }] = (await agent.call('click', sum)).errors;
      expect(`${file}:${line}`).toBe(placeOf('stacks/react', 'src/lib/pricing.js', 'reduce'));
      for (const sessionId of [top.sessionId, inReact.sessionId])
        expect(await agent.call('get_console_logs', { sessionId, type: 'error' })).toHaveLength(1);

      const patch = { className: 'format', source: 'export function format(cents) { return cents + "c"; }' };
      expect(await app.call('patch_code', patch)).toMatchObject({
        appliesTo: 'the file on disk',
        stateKept: true,
      });
      expect(await app.get('Cart', 'text')).toEqual({ text: '0c' });

      const other = await connectHttp(host, { name: 'other' });
      expect((await other.fail('get_component_tree', { sessionId: inReact.sessionId })).code).toBe(
        'FORBIDDEN',
      );
      await other.close();
      await agent.call('evaluate', { expression: `document.querySelector('[src="/inner"]').remove()` });
      await expect.poll(topology).toHaveLength(2);
    } finally {
      await agent.close();
      site.close();
      await Promise.all([react.close(), vue.close(), host.close()]);
    }
  });
}
