import { countTokens } from '../../bench/support/tokens.ts';
import { ACCOUNT, argumentsOf, JOURNEYS } from '../apps/proving/journeys.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { expect, test } from '../browser/fixtures.ts';

const asSteps = (steps) => steps.map((step) => ({ do: step.do, ...argumentsOf(step) }));

/** A search that each app runs only after a pause in the typing. */
const DEBOUNCED = {
  react: { page: 'Open Customers', search: 'Search customers', text: 'hotel', found: /\d+ customers/ },
  vue: { page: 'Open Invoices', search: 'Search invoices', text: 'cafe', found: /\d+ invoices? found/ },
};

for (const name of ['react', 'vue'] as const) {
  test(`${name}: steps, a paused clock and the session's cookie`, async ({ agent, open }) => {
    test.slow();
    const served = await serveProving(name);
    const journey = JOURNEYS[name];
    const waitFor = (target) => agent.call('wait_for', { target, timeoutMs: 30_000 });
    const D = (r) => (console.log(JSON.stringify(r)), r); //DEBUG
    try {
      await open(served.url);
      await waitFor(journey[0].target);

      await test.step('the reply has what each step showed', async () => {
        for (const steps of [journey.slice(0, 3), journey.slice(3, 7)]) {
          const text = JSON.stringify(D(await agent.call('perform', { steps: asSteps(steps) })));
          for (const { shows, shownBefore } of steps) if (!shownBefore) expect(text).toContain(shows);
          expect(text).not.toContain(ACCOUNT.password);
          expect(countTokens(text)).toBeLessThan(500 + 100 * steps.length);
        }
      });

      await test.step('a debounce waits for the clock', async () => {
        const { page, search, text, found } = DEBOUNCED[name];
        await agent.call('click', argumentsOf(journey.find(({ title }) => title === page)));
        await waitFor({ name: search });
        await agent.call('manage_clock', { action: 'pause', time: '2020-01-01' });
        const typed = D(await agent.call('fill', { target: { name: search }, value: text }));
        expect(JSON.stringify(typed.dom)).not.toMatch(found);
        expect(typed.pending).toContainEqual(expect.stringContaining('held by the paused clock'));
        const later = D(await agent.call('manage_clock', { action: 'run_ahead', ms: 1000 }));
        expect(JSON.stringify(later.dom)).toMatch(found);
        await agent.call('manage_clock', { action: 'reset' });
      });

      await test.step('undo signs in again after the cookie was removed', async () => {
        const { cookieJar } = D(await agent.call('manage_storage', { action: 'read' }));
        const cookie = cookieJar.find(
          (one) => one.name === (name === 'react' ? 'shop_session' : 'books_session'),
        );
        expect(cookie).toMatchObject({ value: expect.stringMatching(/^\[masked/), httpOnly: true });
        await agent.call('manage_storage', { action: 'remove', area: 'cookies', key: cookie.name });
        await open(served.url);
        await waitFor(journey[2].target);
        expect(await agent.call('undo')).toMatchObject({ undone: true });
        await open(served.url);
        await waitFor({ text: 'Welcome back' });
      });
    } finally {
      await agent.call('manage_clock', { action: 'reset' });
      await served.close();
    }
  });
}
