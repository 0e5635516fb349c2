import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from '@playwright/test';
import { launchChromium } from '../e2e/support/control-center.ts';
import { serveApp } from '../e2e/support/vite-app.ts';
import { serve } from '../services/testing/host.ts';
import { connectHttp, textOf } from '../services/testing/mcp-client.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median } from './support/statistics.ts';
import { countTokens } from './support/tokens.ts';

/** A cell is a component and an element: two fibers. */
const CELLS_FOR_QUERY = 50_000;
const CELLS_FOR_RENDER = 10_000;
const ROUNDS = 41;
const RENDER_PAGES = 4;
const MAX_TREE_TOKENS = 2000;
const MAX_KILOBYTES = 40;

const BARE_WALK = `(() => {
  const root = document.getElementById('root');
  const key = Object.keys(root).find((name) => name.startsWith('__reactContainer$'));
  const start = performance.now();
  let count = 0;
  const visit = (first) => {
    for (let fiber = first; fiber; fiber = fiber.sibling) {
      count++;
      if (fiber.child) visit(fiber.child);
    }
  };
  visit(root[key].stateNode.current);
  return count > ${CELLS_FOR_QUERY * 2} ? performance.now() - start : NaN;
})()`;

/** From the request's arrival in the page until its reply is handed to the socket. */
const TIME_REPLIES = `(() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (frame) {
    if (frame.startsWith('{"jsonrpc":"2.0","id"')) globalThis.replyMs = performance.now() - globalThis.arrivedAt;
    send.call(this, frame);
  };
  globalThis.WebSocket = class extends WebSocket {
    constructor(...given) {
      super(...given);
      this.addEventListener('message', () => (globalThis.arrivedAt = performance.now()));
    }
  };
})()`;

const RENDER = `(() => { const start = performance.now(); renderAgain(); return performance.now() - start; })()`;

const clientFile = (name: string): Buffer => readFileSync(new URL(`../dist/client/${name}`, import.meta.url));

export async function run(): Promise<Row[]> {
  const host = await serve();
  const browser = await launchChromium();
  const client = `globalThis.__SIGHTLINE__ = { url: '${host.address.bridgeUrl}' };${clientFile('classic.js').toString()}`;
  try {
    return [
      ...(await queryRows(browser, client, host)),
      await renderRow(browser, client, false),
      await renderRow(browser, client, true),
      sizeRow(),
    ];
  } finally {
    await browser.close();
    await host.close();
  }
}

async function openApp(browser: Browser, url: string, cells: number, script = ''): Promise<Page> {
  const page = await browser.newPage();
  await page.addInitScript(script);
  await page.goto(`${url}?cells=${cells}`);
  await page.locator('main > p').waitFor({ state: 'attached', timeout: 120_000 });
  return page;
}

async function queryRows(
  browser: Browser,
  client: string,
  host: Parameters<typeof connectHttp>[0],
): Promise<Row[]> {
  const app = await serveApp('large');
  const agent = await connectHttp(host);
  const page = await openApp(browser, app.url, CELLS_FOR_QUERY, `${TIME_REPLIES};${client}`);
  const rows: Row[] = [];
  for (const [className, matches] of [
    ['Summary', 'one match'],
    ['Cell', '50,000 matches'],
  ]) {
    const [walks, queries]: [number[], number[]] = [[], []];
    for (let round = 0; round < ROUNDS; round++) {
      await agent.call('query_component', { selector: { className } });
      queries.push(await page.evaluate<number>('replyMs'));
      walks.push(await page.evaluate<number>(BARE_WALK));
    }
    const figure = `Query by name among 100,000 fibers, ${matches}, against a bare walk`;
    rows.push(ratioRow(figure, median(queries), median(walks), 'ms', 3));
  }
  const tokens = countTokens(textOf(await agent.raw('get_component_tree', {})));
  await Promise.all([page.close(), agent.close(), app.close()]);
  const figure = 'Default tree reply for 100,000 fibers';
  return [
    ...rows,
    { figure, measured: `${tokens} tokens`, target: 'at most 2,000', met: tokens <= MAX_TREE_TOKENS },
  ];
}

/** Pages with and without the client take turns, and several pairs even out how each process happens to run. */
async function renderRow(browser: Browser, client: string, production: boolean): Promise<Row> {
  const app = await serveApp('large', { production });
  const samples: [number[], number[]] = [[], []];
  for (let pair = 0; pair < RENDER_PAGES; pair++) {
    const pages = await Promise.all(
      [client, ''].map((script) => openApp(browser, app.url, CELLS_FOR_RENDER, script)),
    );
    for (let round = 0; round < ROUNDS; round++) {
      for (const side of round % 2 ? [0, 1] : [1, 0])
        samples[side]?.push((await pages[side]?.evaluate<number>(RENDER)) ?? NaN);
    }
    await Promise.all(pages.map((page) => page.close()));
  }
  await app.close();
  const figure = `Re-render of 10,000 components, ${production ? 'production' : 'development'}, against no client`;
  return ratioRow(figure, median(samples[0]), median(samples[1]), 'ms', 1.05);
}

function sizeRow(): Row {
  const kilobytes = (name: string): number => gzipSync(clientFile(name)).length / 1000;
  const [eager, classic, injected] = ['index.js', 'classic.js', 'injected.js'].map((name) =>
    kilobytes(name).toFixed(1),
  );
  return {
    figure: 'The client, gzipped, before lazy parts',
    measured: `${eager} KB (${classic} with them, as the Vite plugin serves it; ${injected} with the browser tools)`,
    target: `at most ${MAX_KILOBYTES} KB`,
    met: Number(eager) <= MAX_KILOBYTES,
  };
}
