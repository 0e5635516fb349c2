import { join } from 'node:path';
import { median } from '../../bench/support/statistics.ts';
import { countTokens } from '../../bench/support/tokens.ts';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, textOf } from '../../services/testing/mcp-client.ts';
import { argumentsOf, JOURNEYS } from '../apps/proving/journeys.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { BACKENDS, expect, launchCenter, test } from '../browser/fixtures.ts';
import { attachToPage, DEBUGGING_FLAG } from '../support/page-debugger.ts';

/** A dev server compiles the editor's thousand modules during the step that first opens it. */
const browser = { settleTimeoutMs: 40_000 };

async function launchWitnessed(backend) {
  if (backend === 'headless') {
    const host = await serve({ config: { browser: { ...browser, args: [DEBUGGING_FLAG] } } });
    return { host, profile: join(host.home, 'chromium') };
  }
  const host = await launchCenter({ browser });
  return { host, profile: await host.app.evaluate(({ app }) => app.getPath('userData')) };
}

/** The pixels and the accessibility tree, as Chromium itself gives them. */
async function look(witness) {
  const [{ data }, { nodes }] = await Promise.all([
    witness.send('Page.captureScreenshot', { optimizeForSpeed: true }),
    witness.send('Accessibility.getFullAXTree'),
  ]);
  const tree = nodes.map(({ role, name, value, properties }) => [
    role?.value,
    name?.value,
    value?.value,
    properties,
  ]);
  return data + JSON.stringify(tree);
}

for (const backend of BACKENDS) {
  for (const name of ['react', 'vue'] as const) {
    test(`${backend}: each reply on the ${name} journey shows its result briefly, and denies no change`, async () => {
      test.slow();
      const [app, { host, profile }] = await Promise.all([serveProving(name), launchWitnessed(backend)]);
      const agent = await connectHttp(host, { project: PACKAGE_ROOT, set: 'autonomous' });
      try {
        await agent.call('open_page', { url: app.url });
        const witness = await attachToPage(profile, app.url);
        const sizes = [];
        let before = await look(witness);
        for (const step of JOURNEYS[name]) {
          const result = await agent.raw(step.do, argumentsOf(step));
          const reply = textOf(result);
          expect(result.isError, `${step.title}: ${reply}`).toBeFalsy();
          const after = await look(witness);
          if (after !== before) expect(reply, step.title).not.toMatch(/nothing changed/i);
          expect.soft(reply, step.title).toContain(step.shows);
          expect.soft(countTokens(reply), `${step.title}: ${reply}`).toBeLessThanOrEqual(500);
          sizes.push(countTokens(reply));
          before = after;
        }
        expect(median(sizes)).toBeLessThanOrEqual(200);
      } finally {
        await agent.close();
        await Promise.all([host.close(), app.close()]);
      }
    });
  }
}
