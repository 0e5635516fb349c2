// Both back ends against the peers, on one React dev app. --rows 50,1000 picks the table sizes.
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import type { Plugin } from 'vite';
import { serveApp } from '../e2e/support/vite-app.ts';
import { messageOf } from '../services/base/errors.ts';
import { type Contestant, expectIn } from './browser/contestant.ts';
import { installPeers, PEERS } from './browser/peers.ts';
import { startSightline } from './browser/sightline.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';
import { countTokens } from './support/tokens.ts';

const DELAYS = ['timer300', 'fetch300', 'timer800'];
const TRIES_PER_DELAY = 10;
/** So that no server pays for what the one before it left running. */
const PAUSE_MS = 30;

const slowApi: Plugin = {
  name: 'slow-api',
  configureServer: ({ middlewares }) =>
    void middlewares.use('/api/slow', (_, response) => void setTimeout(() => response.end('ok'), 300)),
};

interface Field {
  ours: Contestant[];
  peers: Contestant[];
}

export async function run(args: string[]): Promise<Row[]> {
  const { values } = parseArgs({
    args,
    strict: false,
    options: { rows: { type: 'string', default: '50,1000,10000' } },
  });
  installPeers();
  const app = await serveApp('browser/react', { config: { plugins: [slowApi] } });
  const field: Field = { ours: [], peers: [] };
  try {
    for (const backend of ['headless', 'embedded'] as const) field.ours.push(await startSightline(backend));
    for (const start of PEERS) field.peers.push(await start());
    const figures: Row[] = [];
    for (const rows of String(values.rows).split(',').map(Number)) {
      await race(field, 0, (server) => load(server, app.url, rows));
      figures.push(...(await (rows < 1000 ? actions(field) : reads(field, rows))));
    }
    for (const server of field.ours)
      figures.push(await updates(server, app.url, false), await updates(server, app.url, true));
    return figures;
  } finally {
    await Promise.allSettled([...field.ours, ...field.peers].map((server) => server.close()));
    await app.close();
  }
}

async function load(server: Contestant, url: string, rows: number): Promise<void> {
  await server.open(`${url}?rows=${rows}`);
  const countRows = `async () => {
    while (!document.querySelector('#count')) await new Promise((resolve) => setTimeout(resolve, 10));
    return 'rows=' + document.querySelectorAll('tr').length;
  }`;
  expectIn(await server.evaluate(countRows), `rows=${rows}`);
}

/** The median time of each, after a round to warm up. They take turns in rotating order. A peer that fails drops out. */
async function race(
  { ours, peers }: Field,
  samples: number,
  step: (server: Contestant, round: number) => Promise<unknown>,
) {
  const times = new Map([...ours, ...peers].map((server) => [server, [] as number[]]));
  for (let round = 0; round <= samples; round++) {
    const order = [...times.keys()];
    for (const server of [...order.splice(round % order.length), ...order]) {
      await sleep(PAUSE_MS);
      try {
        const ms = await timed(() => step(server, round));
        if (round > 0) times.get(server)?.push(ms);
      } catch (error) {
        if (!peers.includes(server)) throw error;
        console.error(`${server.name} dropped out: ${messageOf(error)}`);
        times.delete(server);
      }
    }
  }
  return new Map([...times].map(([server, all]) => [server, median(all)]));
}

function compare(
  { ours, peers }: Field,
  figure: string,
  atMost: number,
  times: Map<Contestant, number>,
): Row[] {
  const timeOf = (server: Contestant): number => times.get(server) ?? Infinity;
  const [best] = peers.toSorted((a, b) => timeOf(a) - timeOf(b));
  if (!best || !times.has(best)) throw new Error(`No peer finished "${figure}".`);
  return ours.map((server) =>
    ratioRow(`${figure}, ${server.name}`, timeOf(server), timeOf(best), `ms, ${best.name}`, atMost),
  );
}

async function actions(field: Field): Promise<Row[]> {
  const refs = new Map<Contestant, (string | undefined)[]>();
  await race(field, 0, async (server) =>
    refs.set(server, [await server.find('button', 'Increment'), await server.find('textbox', 'Full name')]),
  );
  const refOf = (server: Contestant, index: number): string => refs.get(server)?.[index] ?? '';

  const click = await race(field, 20, async (server, round) =>
    expectIn(await server.clickAndConfirm(refOf(server, 0)), `Count is ${round + 1}.`),
  );
  const fill = await race(field, 20, (server, round) => server.fill(refOf(server, 1), `Ada ${round}`));
  await race(field, 0, async (server) =>
    expectIn(await server.evaluate('() => hello.textContent'), 'Hello Ada 20.'),
  );
  const evaluate = await race(field, 20, async (server) =>
    expectIn(await server.evaluate('() => 6 * 7'), '42'),
  );
  return [
    ...compare(field, 'Click and confirm', 0.33, click),
    ...compare(field, 'Fill', 0.5, fill),
    ...compare(field, 'Evaluate', 0.25, evaluate),
    ...compare(field, 'Screenshot', 1.1, await race(field, 20, (server) => server.screenshot())),
  ];
}

async function reads(field: Field, rows: number): Promise<Row[]> {
  const size = `${rows.toLocaleString('en')} rows`;
  const samples = rows > 1000 ? 3 : 7;
  const find = await race(field, samples, async (server, round) => {
    if (!(await server.find('button', `Edit row ${rows - round}`)))
      throw new Error('The button was not found.');
  });
  const snapshot = await race(field, samples, async (server) =>
    expectIn(await server.snapshot(), 'Edit row 1'),
  );
  const figures = [
    ...compare(field, `Find one button, ${size}`, 0.05, find),
    ...compare(field, `Snapshot, ${size}`, 0.2, snapshot),
  ];
  for (const server of field.ours) {
    const parts = [await server.snapshot()];
    for (let cursor; (cursor = /\[cursor=(.+?)\]/.exec(parts.at(-1) ?? '')?.[1]);)
      parts.push(await server.call('take_snapshot', { cursor }));
    const reached = new Set(parts.join().match(/button "Edit row \d+"/g)).size;
    const tokens = parts.map(countTokens);
    figures.push({
      figure: `Snapshot's size, ${size}, ${server.name}`,
      measured: `${tokens[0] ?? 0} tokens; ${reached} rows reached in parts of at most ${Math.max(...tokens)}`,
      target: 'at most 2,000; every row',
      met: Math.max(...tokens) <= 2000 && reached === rows,
    });
  }
  return figures;
}

async function updates(server: Contestant, url: string, polls: boolean): Promise<Row> {
  await server.open(polls ? `${url}?poll` : url);
  let seen = 0;
  for (const delay of DELAYS) {
    for (let run = 1; run <= TRIES_PER_DELAY; run++) {
      const reply = await server.call('click', { target: { role: 'button', name: `Run ${delay}` } });
      if (reply.includes(`"to":"${delay} done ${run}."`) && reply.includes('"settled":true')) seen++;
    }
  }
  const tries = DELAYS.length * TRIES_PER_DELAY;
  return {
    figure: `Late update in the click's reply${polls ? ', while polling' : ''}, ${server.name}`,
    measured: `${seen} of ${tries}`,
    target: `${tries} of ${tries}`,
    met: seen === tries,
  };
}
