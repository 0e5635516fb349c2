import { median } from '../../bench/support/statistics.ts';
import { countTokens } from '../../bench/support/tokens.ts';
import { argumentsOf, JOURNEYS } from '../apps/proving/journeys.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { appOn, expect, outline, test } from '../client/fixtures.ts';

/** Plays a journey up to a step, and gives each step's reply by its title. */
async function play(agent, name, lastTitle, run) {
  test.slow();
  const served = await serveProving(name);
  const { pageId, sessionId } = await agent.call('open_page', { url: served.url });
  try {
    const app = appOn(agent, sessionId);
    const replies = {};
    await agent.call('wait_for', { pageId, target: JOURNEYS[name][0].target, timeoutMs: 30_000 });
    for (const step of JOURNEYS[name]) {
      replies[step.title] = await agent.call(step.do, { pageId, ...argumentsOf(step) });
      await run.afterStep?.(app, step.title);
      if (step.title === lastTitle) break;
    }
    const sizes = Object.values(replies).map(({ components, stores }) =>
      countTokens(JSON.stringify({ components, stores })),
    );
    expect(median(sizes)).toBeLessThanOrEqual(60);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(150);
    await run.atEnd(app, replies);
  } finally {
    await agent.call('close_page', { pageId });
    await served.close();
  }
}

test("React: a table works after its state is read, and a model is shown the app's own parts", async ({
  agent,
}) => {
  await play(agent, 'react', 'Open the edit dialog', {
    async afterStep(app, title) {
      if (!/^(Open Orders|Filter by status)$/.test(title)) return;
      expect((await app.find('OrdersPage')).state).toMatchObject({ rowSelection: {}, dialogOpen: false });
    },
    async atEnd(app, replies) {
      expect(JSON.stringify(replies['Page the table'].dom)).toContain('Page 2 of 10');
      expect(JSON.stringify(replies['Select a row'].dom)).toContain('1 of 2 orders selected');
      expect(replies['Select a row'].components).toMatchObject([
        { className: 'OrdersPage', changes: [{ path: 'state.rowSelection.1017', after: true }] },
      ]);
      expect(replies["Open a row's menu"].components).toBeUndefined();
      expect(replies["Open a row's menu"].libraryChanges).toBeGreaterThan(0);

      const { tree, folded } = await app.call('get_component_tree');
      expect(outline(tree)).toContain('OrdersPage(');
      expect(outline(tree)).not.toMatch(/Primitive|Presence|Popper|Chevron/);
      expect(folded).toBeGreaterThan(0);
      const titles = (more) =>
        app.call('query_component', { selector: { className: 'DialogTitle' }, ...more });
      expect(await titles({})).toMatchObject({
        folded: 1,
        components: [{ source: expect.stringContaining('src/components/ui/dialog.jsx') }],
      });
      expect((await titles({ wrappers: true })).total).toBe(2);
      const { elements } = await app.call('find_elements', {
        sessionId: undefined,
        target: { css: '[role=dialog] h2' },
      });
      expect(elements[0].componentId).toBe(await app.idOf('DialogTitle'));
      expect(await app.find('Presence')).toBeDefined();
      expect(
        (await app.call('explain_renders', { className: 'Presence' })).components[0].renders,
      ).toBeGreaterThan(0);
    },
  });
});

test("Vue: a model is told of the app's own state, and its libraries' is counted", async ({ agent }) => {
  await play(agent, 'vue', 'Save the invoice', {
    async atEnd(app, replies) {
      const names = Object.values(replies).flatMap(({ components = [] }) =>
        components.map(({ className }) => className),
      );
      expect(names).toContain('SignInView');
      expect(names.join()).not.toMatch(/\bEl[A-Z]|Router/);
      expect(replies['Page the table'].libraryChanges).toBeGreaterThan(0);
      expect(
        (await app.call('explain_renders', { className: 'ElPagination' })).components[0].renders,
      ).toBeGreaterThan(0);
    },
  });
});
