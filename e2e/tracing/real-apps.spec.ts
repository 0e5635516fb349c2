import { countTokens } from '../../bench/support/tokens.ts';
import { argumentsOf, JOURNEYS } from '../apps/proving/journeys.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { at, expect, probeAt, test } from './fixtures.ts';

/** Plays the first steps of a journey and then the named ones, and gives the reply of each by its title. */
async function play(agent, name, extras) {
  test.slow();
  const served = await serveProving(name);
  try {
    await agent.call('open_page', { url: served.url });
    await agent.call('wait_for', { target: JOURNEYS[name][0].target, timeoutMs: 30_000 });
    const replies = {};
    for (const step of JOURNEYS[name].filter(({ title }, index) => index < 3 || title in extras)) {
      replies[step.title] = await agent.call(step.do, {
        ...argumentsOf(step),
        trace: true,
        ...extras[step.title],
      });
      expect(countTokens(JSON.stringify(replies[step.title].trace))).toBeLessThanOrEqual(500);
    }
    // The client fetches modules in order to name hooks and stores, which is not the app's traffic.
    const { requests } = await agent.call('list_network_requests', { limit: 200 });
    expect(requests.filter(({ type, url }) => type === 'fetch' && url.includes('/src/'))).toEqual([]);
    return replies;
  } finally {
    await agent.call('close_page');
    await served.close();
  }
}

test('React: each write to state and to stores has its line and its cause', async ({ agent }) => {
  const place = (file, text) => at(file, text, 'proving/react');
  const titles = [
    'Open the palette',
    'Search the palette',
    'Run the command',
    'Open Inventory',
    'Adjust stock, in Immutable.js',
    'Open Customers',
    'Search, with a debounce',
    'Open Quote',
  ];
  const replies = await play(agent, 'react', {
    ...Object.fromEntries(titles.map((title) => [title, {}])),
    'Add a line, in MobX': {
      probes: [probeAt('stores/quote.js', 'get subtotal', ['this.lines.size'], 'proving/react')],
    },
  });
  const expectWrite = (title, write) =>
    expect(replies[title].trace.writes).toContainEqual(expect.objectContaining(write));

  expectWrite('Sign in', {
    in: 'tanstack-query',
    at: place('hooks/useSession.js', 'setQueryData'),
    via: 'POST /api/session',
  });
  expectWrite('Sign in', { in: 'cookie', path: 'shop_session', note: expect.stringContaining('HttpOnly') });
  expectWrite('Open the palette', {
    in: 'usePalette',
    path: 'open',
    after: true,
    at: place('stores/palette.js', 'toggle'),
  });
  expectWrite('Adjust stock, in Immutable.js', {
    in: 'redux',
    path: 'inventory.items.SEN-200.stock',
    before: 42,
    after: 43,
  });
  expectWrite('Search, with a debounce', {
    in: 'CustomersPage',
    path: 'state.customers',
    at: place('hooks/useCustomerSearch.js', 'setCustomers('),
    via: `GET /api/customers?q=porto, after timer of 250 ms set at ${place('hooks/useDebouncedValue.js', 'setTimeout')}`,
  });
  expectWrite('Add a line, in MobX', {
    in: 'QuoteStore',
    at: place('stores/quote.js', 'lines.set(product.sku, new'),
  });
  expect(replies['Add a line, in MobX'].probes[0].hits.at(-1)['this.lines.size']).toBeGreaterThan(0);
  expect(replies['Sign in'].trace.ran).toContain(
    `onSubmit ${place('features/auth/SignInPage.jsx', 'function onSubmit')}`,
  );
});

test('Vue: refs, reactive objects and Pinia are traced and probed', async ({ agent }) => {
  const place = (file, text) => at(file, text, 'proving/vue');
  const values = [
    'total.value',
    'query.page',
    'result.items.length',
    'items.value.map(({ id }) => id).length',
  ];
  const replies = await play(agent, 'vue', {
    'Open Invoices': {},
    'Page the table': {
      probes: [probeAt('stores/invoices.js', 'items.value = result', values, 'proving/vue')],
    },
    'Search, with a debounce': {},
    'Sort by total': {},
    'Filter by status': {},
    'Open the edit dialog': {},
  });
  const { trace, probes } = replies['Page the table'];
  expect(trace.writes).toContainEqual(
    expect.objectContaining({ in: 'invoices', path: 'query.page', before: 1, after: 2 }),
  );
  expect(trace.writes).toContainEqual(
    expect.objectContaining({
      in: 'invoices',
      path: 'items',
      at: place('stores/invoices.js', 'items.value = result'),
      via: expect.stringMatching(/^GET \/api\/invoices/),
    }),
  );
  expect(probes[0].hits.map(Object.values)).toEqual([[expect.any(Number), 2, 10, 10]]);
  expect(replies['Open the edit dialog'].trace.writes).toContainEqual(
    expect.objectContaining({
      in: 'InvoicesView',
      after: true,
      at: expect.stringMatching(/InvoicesView.vue:\d+$/),
    }),
  );
});
