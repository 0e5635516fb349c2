import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium, expect, test } from '@playwright/test';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { SERVERS } from '../../services/core/catalog/tool-sets.ts';
import { serve } from '../../services/testing/host.ts';
import { connectHttp, textOf } from '../../services/testing/mcp-client.ts';
import { JOURNEYS } from '../apps/proving/journeys.ts';
import { playStep, shownText } from '../apps/proving/plain-player.ts';
import { serveProving } from '../apps/proving/serve.ts';
import { launchChromium } from '../support/control-center.ts';
import { DEBUGGING_FLAG } from '../support/page-debugger.ts';
import { twinProbe } from './twin-probe.ts';

const VIEWPORT = { width: 1280, height: 720 };
const SECTIONS = ['props', 'state', 'computed', 'refs', 'context'];
const BODY = { css: 'body' };

const READ_TOOLS = SERVERS.filter(({ name }) => ['neural-link', 'browser'].includes(name))
  .flatMap(({ tools }) => tools)
  .filter(({ effect }) => effect === 'read' || Object.values(effect.values ?? {}).includes('read'))
  .map(({ name }) => name);

/** A React or Vue app refuses these, which must change nothing either. */
const NEO_ONLY = {
  query_vdom: { selector: { tag: 'div' } },
  inspect_component_render_tree: { type: 'both' },
  get_record: { recordId: 1 },
  get_drag_state: {},
  get_drag_trace: {},
  check_namespace: { namespace: 'App' },
  get_namespace_tree: {},
  manage_neo_config: { action: 'get' },
  observe_motion: { componentIds: ['1'], durationMs: 10 },
  verify_component_consistency: { componentId: '1' },
};

/** The calls of each read tool. `fresh` has one of each kind of component that this journey has not met before. */
function readsOf({ own, fresh, stores, requestId, step }) {
  const [{ id, className }] = own;
  return {
    healthcheck: [{}],
    list_pages: [{}],
    take_snapshot: [{}],
    find_elements: [{ target: { role: 'button' } }, { target: { css: step.css } }],
    wait_for: [{ target: BODY }],
    take_screenshot: [{}, { fullPage: true, maxSize: 300 }, { target: BODY, maxSize: 300 }],
    inspect_element: [{ target: BODY }, { target: { css: 'button', nth: 0 }, styles: ['color', 'margin'] }],
    manage_clock: [{ action: 'read' }],
    manage_storage: [{ action: 'read' }],
    list_network_requests: [{}],
    get_network_request: [{ requestId }],
    get_worker_topology: [{}],
    get_window_topology: [{}],
    get_console_logs: [{}],
    get_component_tree: [{}, { wrappers: true }],
    query_component: [{ selector: {}, returnProperties: SECTIONS, limit: 5000, maxTokens: 20_000 }],
    find_instances: [{ selector: { 'state.open': true } }, { selector: { text: step.shows } }],
    get_instance_properties: fresh.map((each) => ({ id: each.id, properties: SECTIONS })),
    get_dom_event_listeners: fresh.map((each) => ({ componentId: each.id })),
    get_dom_event_summary: [{}],
    get_computed_styles: [{ componentId: id, variables: ['color'] }],
    get_dom_rect: [{ componentIds: [id] }],
    list_stores: [{}],
    inspect_store: stores.map((store) => ({ storeId: store.id })),
    inspect_state_provider: stores.map((store) => ({ providerId: store.id })),
    get_route_history: [{}],
    inspect_class: [{ className }],
    get_method_source: [{ className }],
    explain_renders: [{}],
    get_selection: [{}],
    check_app: [{}],
    list_transactions: [{}],
    get_mcp_tool_handbook: [{ toolId: 'query_component' }],
    ...Object.fromEntries(Object.entries(NEO_ONLY).map(([tool, args]) => [tool, [args]])),
  };
}

function readerFor(agent) {
  const met = new Set();
  const isNew = ({ className }) => !met.has(className) && met.add(className);
  return async (step) => {
    const everything = { selector: {}, returnProperties: [], limit: 5000, maxTokens: 200_000 };
    const { components } = await agent.call('query_component', everything);
    const reads = readsOf({
      step,
      own: components.filter(({ className }) => /^(App|\w+Page|Layout)$/.test(className)),
      fresh: components.filter(isNew),
      stores: (await agent.call('list_stores')).stores,
      requestId: (await agent.call('list_network_requests')).requests[0].requestId,
    });
    expect(Object.keys(reads).sort(), 'Give each read tool its arguments').toEqual(
      [...new Set(READ_TOOLS)].sort(),
    );
    for (const [tool, calls] of Object.entries(reads)) {
      // Screenshots go in turn, as an agent takes them. The many reads of components go at once, to save time.
      const results = [];
      for (const args of calls)
        results.push(tool === 'take_screenshot' ? await agent.raw(tool, args) : agent.raw(tool, args));
      for (const result of await Promise.all(results))
        expect
          .soft(Boolean(result.isError), `${tool}: ${textOf(result).slice(0, 300)}`)
          .toBe(tool in NEO_ONLY);
    }
  };
}

/** Starts the app in a page. `afterStep` gives all that can be told about it since the step before. */
async function openTwin(page, url) {
  const [requests, logs] = [[], []];
  page.setDefaultTimeout(40_000);
  page.on('request', (request) => {
    const { pathname, search } = new URL(request.url());
    if (pathname.startsWith('/api/')) requests.push(`${request.method()} ${pathname}${search}`);
  });
  page.on('console', (message) => {
    // React recommends its developer tools unless a page has their hook, as the client's pages do.
    if (!message.text().includes('React DevTools')) logs.push(message.text());
  });
  page.on('pageerror', (error) => logs.push(error.message));
  await page.setViewportSize(VIEWPORT);
  await page.goto(url);
  await page.locator('form').waitFor();
  const quiet = () => page.evaluate('twin.quiet()');
  // React renders keys that arrive close together as one, so each key waits for the one before.
  const typeSlowly = async (step) => {
    await page.locator(step.css).click();
    for (const key of step.text) await quiet().then(() => page.keyboard.type(key));
    await shownText(page, step).first().waitFor();
  };
  // The same holds for the moves of a drag.
  const dragSlowly = async (step) => {
    const [from, to] = await Promise.all(
      [step.css, step.toCss].map(async (css) => {
        const { x, y, width, height } = await page.locator(css).boundingBox();
        return { x: x + width / 2, y: y + height / 2 };
      }),
    );
    await page.mouse.move(from.x, from.y);
    await quiet().then(() => page.mouse.down());
    for (const share of [0.1, 0.2, 0.4, 0.6, 0.8, 1]) {
      await quiet();
      await page.mouse.move(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    }
    await quiet().then(() => page.mouse.up());
    await shownText(page, step).first().waitFor();
  };
  await quiet();
  return {
    async play(step) {
      if (step.do === 'type_text') await typeSlowly(step);
      else if (step.do === 'drag') await dragSlowly(step);
      else await playStep(page, step);
      await quiet();
      await page.evaluate('twin.events.length = 0');
    },
    async afterStep() {
      await quiet();
      const view = await page.evaluate('({ ...twin.view(), eventsWhileRead: [...new Set(twin.events)] })');
      await page.evaluate('twin.letTimePass(), twin.quiet()');
      return { ...view, requests: requests.splice(0).sort(), logs: logs.splice(0) };
    },
  };
}

for (const name of ['react', 'vue'] as const) {
  test(`the ${name} app behaves the same when every read tool is called after every step`, async () => {
    test.setTimeout(600_000);
    const [app, host, plainBrowser] = await Promise.all([
      serveProving(name, { config: { plugins: [twinProbe] } }),
      serve({ config: { browser: { args: [DEBUGGING_FLAG] } } }),
      launchChromium(),
    ]);
    const agent = await connectHttp(host, { project: PACKAGE_ROOT });
    try {
      await agent.call('open_page', { url: app.url });
      // Playwright plays both twins, so that the reads are all that differs.
      const [port] = readFileSync(join(host.home, 'chromium/DevToolsActivePort'), 'utf8').split('\n');
      const [context] = (await chromium.connectOverCDP(`http://127.0.0.1:${port}`)).contexts();
      const [watchedPage] = context.pages().filter((page) => page.url().startsWith(app.url));
      const twins = await Promise.all(
        [await plainBrowser.newPage(), watchedPage].map((page) => openTwin(page, app.url)),
      );
      const readEverything = readerFor(agent);
      let renders = {};
      for (const step of JOURNEYS[name]) {
        await Promise.all(twins.map((twin) => twin.play(step)));
        await readEverything(step);
        const [plain, watched] = await Promise.all(twins.map((twin) => twin.afterStep()));
        expect.soft(watched, step.title).toEqual(plain);
        renders = plain.renders;
      }
      expect(Object.keys(renders).length).toBeGreaterThan(5);
    } finally {
      await agent.close();
      await Promise.all([plainBrowser.close(), host.close(), app.close()]);
    }
  });
}
