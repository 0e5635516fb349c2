// What each tool costs on ten times the rows: on plain siblings, and on the proving ground's two tables.
import { serveSite } from '../e2e/apps/browser/serve.ts';
import { argumentsOf, JOURNEYS } from '../e2e/apps/proving/journeys.ts';
import { serveProving } from '../e2e/apps/proving/serve.ts';
import { serve } from '../services/testing/host.ts';
import { connectHttp, type TestAgent } from '../services/testing/mcp-client.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';

const SAMPLES = 3;
const SIGN_IN_STEPS = 3;
const AT_MOST = 12;

type Calls = Record<string, [tool: string, args: object]>;

const READS: Calls = {
  take_snapshot: ['take_snapshot', {}],
  take_screenshot: ['take_screenshot', {}],
  get_component_tree: ['get_component_tree', {}],
  list_stores: ['list_stores', {}],
};

const PLAIN: Calls = {
  'click that changes every row': ['click', { target: { css: '#advance' } }],
  'click that draws every row afresh': ['click', { target: { css: '#redraw' } }],
  'click on one row': ['click', { target: { role: 'checkbox', name: 'Parcel 200' } }],
  'find by name': ['find_elements', { target: { role: 'checkbox', name: 'Parcel 200' } }],
  'find all by part of a name': ['find_elements', { target: { role: 'checkbox', name: 'Parcel' } }],
  'find by text': ['find_elements', { target: { text: 'Parcel 200' } }],
  'find all by text': ['find_elements', { target: { text: 'round' } }],
  'find all by role': ['find_elements', { target: { role: 'listitem' } }],
  ...READS,
};

const REACT: Calls = {
  'click that sorts': ['click', { target: { role: 'button', name: 'Total' } }],
  'click on one row': ['click', { target: { role: 'checkbox', name: 'Select order 1017' } }],
  'find by name': ['find_elements', { target: { role: 'button', name: 'Actions for order 1017' } }],
  'find all by role': ['find_elements', { target: { role: 'row' } }],
  query_component: ['query_component', { selector: { className: 'Checkbox' } }],
  'query by text': ['query_component', { selector: { text: '#1017' } }],
  ...READS,
};

const VUE: Calls = {
  'click that sorts': ['click', { target: { text: 'Total' } }],
  'find by name': ['find_elements', { target: { role: 'button', name: 'Edit INV-2017' } }],
  query_component: ['query_component', { selector: { className: 'ElTag' } }],
  'query by text': ['query_component', { selector: { text: 'INV-2017' } }],
  ...READS,
};

export async function run(): Promise<Row[]> {
  const browser = { settleTimeoutMs: 50_000, responseTimeoutMs: 50_000 };
  const [site, host] = await Promise.all([serveSite(), serve({ config: { browser } })]);
  const agent = await connectHttp(host);
  const figures: Row[] = [];
  const compare = async (name: string, calls: Calls, rows: number, urlOf: (rows: number) => string) => {
    const few = await costs(agent, urlOf(rows), calls);
    const many = await costs(agent, urlOf(rows * 10), calls);
    for (const call of Object.keys(calls)) {
      figures.push(
        ratioRow(
          `${name}, ${rows * 10} rows against ${rows}: ${call}`,
          many[call] ?? NaN,
          few[call] ?? NaN,
          'ms',
          AT_MOST,
        ),
      );
    }
    return many;
  };
  try {
    const siblings = await compare('Plain', PLAIN, 300, (rows) => site.url(`/rows?rows=${rows}`));
    const grouped = await costs(agent, site.url('/rows?rows=3000&group=50'), PLAIN);
    const [click = ''] = Object.keys(PLAIN);
    figures.push(
      ratioRow(
        `3000 siblings against groups of 50: ${click}`,
        siblings[click] ?? NaN,
        grouped[click] ?? NaN,
        'ms',
        1.5,
      ),
    );

    for (const [name, path, calls] of [
      ['react', 'orders', REACT],
      ['vue', 'invoices', VUE],
    ] as const) {
      const app = await serveProving(name);
      await agent.call('open_page', { url: app.url });
      for (const step of JOURNEYS[name].slice(0, SIGN_IN_STEPS)) await agent.call(step.do, argumentsOf(step));
      await compare(name, calls, 30, (rows) => `${app.url}${path}?rows=${rows}&size=all`).finally(() =>
        app.close(),
      );
    }
    return figures;
  } finally {
    await agent.close();
    await Promise.all([host.close(), site.close()]);
  }
}

/** The median time of each call, after one to warm up. */
async function costs(agent: TestAgent, url: string, calls: Calls): Promise<Record<string, number>> {
  await agent.call('open_page', { url });
  const medians: Record<string, number> = {};
  for (const [name, [tool, args]] of Object.entries(calls)) {
    const times: number[] = [];
    for (let round = 0; round <= SAMPLES; round++) times.push(await timed(() => agent.call(tool, args)));
    medians[name] = median(times.slice(1));
  }
  await agent.call('close_page');
  return medians;
}
