// What the component tools cost the page, in the CPU time of its main thread.
import type { Browser } from '@playwright/test';
import { launchChromium } from '../e2e/support/control-center.ts';
import { serveApp } from '../e2e/support/vite-app.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median } from './support/statistics.ts';

const FEW_ROWS = 300;
const ROUNDS = 5;
const WATCH_ROUNDS = 15;

/** Stands in for the host's end of the bridge. */
const BRIDGE = `
  globalThis.__sightlineSend = (frame) => frame.includes('"id":"bench"') && globalThis.answered(frame);
  globalThis.ask = (method, params) => new Promise((resolve, reject) => {
    globalThis.answered = (frame) => frame.includes('"result":') ? resolve() : reject(new Error(frame));
    __sightline.receive(JSON.stringify({ id: 'bench', method, params }));
  });`;

const watched = (detail: string): string =>
  `const watch = watchChanges('${detail}'); await change(); await watch.report(); watch.stop();`;

const workFor = (row: string): Record<string, string> => ({
  'a whole tree': `await ask('get_component_tree', {})`,
  'a query by text': `await ask('query_component', { selector: { text: 'Row' }, returnProperties: ['parentId'] })`,
  'a query by state': `await ask('query_component', { selector: { className: '${row}', 'state.open': false }, returnProperties: ['parentId'] })`,
  'a brief report': watched('brief'),
  'a full report': watched('full'),
  'explaining renders': `${watched('brief')} await ask('explain_renders', { reset: true })`,
});

async function openRows(browser: Browser, url: string, framework: string, rows: number) {
  const page = await browser.newPage();
  await page.addInitScript(BRIDGE);
  await page.goto(`${url}?framework=${framework}&rows=${rows}`);
  // Rows that are not drawn keep layout out of the figures.
  await page.addStyleTag({ content: '#root { display: none }' });
  await page.locator('li').first().waitFor({ state: 'attached' });
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busySeconds = async (): Promise<number> =>
    (await cdp.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value ??
    NaN;
  return {
    close: () => page.close(),
    async cpuMs(script: string): Promise<number> {
      const before = await busySeconds();
      await page.evaluate(`(async () => { ${script} })()`);
      return ((await busySeconds()) - before) * 1000;
    },
  };
}

/** Takes the scripts in turns, and gives the median of each. */
async function costsOf(page: Awaited<ReturnType<typeof openRows>>, scripts: string[], rounds: number) {
  const samples = scripts.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, script] of scripts.entries()) samples[index]?.push(await page.cpuMs(script));
  }
  return samples.map(median);
}

export async function run(): Promise<Row[]> {
  const [app, browser] = await Promise.all([serveApp('rows'), launchChromium()]);
  const rows: Row[] = [];
  try {
    const page = await openRows(browser, app.url, 'react', FEW_ROWS * 10);
    const [plain = NaN, brief = NaN] = await costsOf(
      page,
      ['await change()', watched('brief')],
      WATCH_ROUNDS,
    );
    await page.close();
    rows.push(ratioRow('A React render of 3,000 rows, watched against unwatched', brief, plain, 'ms', 1.1));

    for (const framework of ['react', 'vue', 'dom']) {
      const work = workFor(framework === 'dom' ? 'li' : 'Row');
      const costs: number[][] = [];
      for (const count of [FEW_ROWS, FEW_ROWS * 10]) {
        const list = await openRows(browser, app.url, framework, count);
        const each: number[] = [];
        for (const script of Object.values(work)) each.push(...(await costsOf(list, [script], ROUNDS)));
        costs.push(each);
        await list.close();
      }
      for (const [index, name] of Object.keys(work).entries()) {
        const [few = NaN, many = NaN] = costs.map((each) => each[index]);
        rows.push(ratioRow(`Ten times the rows, ${framework}: ${name}`, many, few, 'ms', 12));
      }
    }
    return rows;
  } finally {
    await Promise.all([browser.close(), app.close()]);
  }
}
