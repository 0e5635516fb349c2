import { countTokens } from '../../bench/support/tokens.ts';
import { ACCOUNT, argumentsOf, JOURNEYS } from '../apps/proving/journeys.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { expect, test } from '../browser/fixtures.ts';

for (const name of ['react', 'vue'] as const) {
  test(`${name}: the reply has what each step of a journey showed`, async ({ agent, open }) => {
    test.slow();
    const served = await serveProving(name);
    try {
      await open(served.url);
      const journey = JOURNEYS[name];
      await agent.call('wait_for', { target: journey[0].target, timeoutMs: 30_000 });
      for (const steps of [journey.slice(0, 3), journey.slice(3, 9)]) {
        const reply = await agent.call('perform', {
          steps: steps.map((step) => ({ do: step.do, ...argumentsOf(step) })),
        });
        const text = JSON.stringify(reply);
        for (const { shows, shownBefore } of steps) if (!shownBefore) expect(text).toContain(shows);
        expect(text).not.toContain(ACCOUNT.password);
        expect(countTokens(text)).toBeLessThan(500 + 100 * steps.length);
      }
    } finally {
      await served.close();
    }
  });
}
