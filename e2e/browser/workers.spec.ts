import { connectHttp } from '../../services/testing/mcp-client.ts';
import { expect, onBothBackends, test } from './fixtures.ts';

const START = `async () => {
  const isControlled = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  await navigator.serviceWorker.register('/worker.js');
  await isControlled;
  window.shared = new SharedWorker('/worker.js').port;
}`;

/** Fetches through the service worker, in the service worker, and in the shared worker. */
const FETCH = `() => {
  const { port1, port2 } = new MessageChannel();
  navigator.serviceWorker.controller.postMessage('/api/slow?own', [port2]);
  shared.postMessage('/api/slow?shared');
  const replies = [port1, shared].map((port) => new Promise((resolve) => (port.onmessage = ({ data }) => resolve(data))));
  return Promise.all([fetch('/api/slow').then((response) => response.text(), () => 'offline'), ...replies]);
}`;

onBothBackends(() => {
  test('cuts, slows and mocks the network of service workers and shared workers', async ({ host, site }) => {
    // The service worker outlives the page, so it gets an agent of its own.
    const agent = await connectHttp(host, { name: 'with-workers' });
    const evaluate = async (expression) => (await agent.call('evaluate', { expression })).result;
    await agent.call('open_page', { url: site.url('/me') });
    await evaluate(START);
    expect(await evaluate(FETCH)).toEqual(['ok', 'ok', 'ok']);

    await agent.call('emulate', { network: 'offline' });
    expect.soft(await evaluate(FETCH)).toEqual(['offline', 'offline', 'offline']);
    await agent.call('emulate', { network: 'slow-4g' });
    const timed = `const start = Date.now(); await fetch('/api/slow'); Date.now() - start`;
    expect.soft(await evaluate(timed)).toBeGreaterThan(500);

    const { note } = await agent.call('emulate', {
      reset: true,
      mocks: [{ url: '/api/slow', body: 'mock' }],
    });
    expect.soft(note).toContain('bypass its service worker');
    expect.soft(await evaluate(FETCH)).toEqual(['mock', 'mock', 'mock']);
    await agent.call('emulate', { reset: true });
    expect.soft(await evaluate(FETCH)).toEqual(['ok', 'ok', 'ok']);
    await agent.call('close_page');
    await agent.close();
  });
});
