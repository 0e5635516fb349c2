// What it costs to start, and to keep five agents in a browser. Memory is read from /proc, so it needs Linux.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serveApp } from '../e2e/support/vite-app.ts';
import { sightline } from '../services/testing/command-line.ts';
import { serve, tempHome } from '../services/testing/host.ts';
import { connectShim } from '../services/testing/mcp-client.ts';
import { installPeers, PEERS, playwright } from './browser/peers.ts';
import { familyOf } from './support/processes.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median } from './support/statistics.ts';

const STARTS = 5;
const AGENTS = 5;
const CALM_MS = 3000;

export async function run(): Promise<Row[]> {
  installPeers();
  const app = await serveApp('soak', { production: true });
  try {
    return [...(await startToFirstPage(app.url)), await memory(app.url)];
  } finally {
    await app.close();
  }
}

async function startToFirstPage(url: string): Promise<Row[]> {
  const times = new Map<string, number[]>();
  const note = (name: string, since: number): unknown =>
    times.set(name, [...(times.get(name) ?? []), performance.now() - since]);

  for (let round = 0; round < STARTS; round++) {
    const home = tempHome();
    for (const state of ['nothing running', 'the host running']) {
      const since = performance.now();
      const agent = await connectShim({ home }, { name: state, set: 'autonomous' });
      await agent.call('open_page', { url });
      note(state, since);
      await agent.close();
    }
    await sightline(home, ['stop']);

    for (const start of PEERS) {
      const since = performance.now();
      const peer = await start();
      await peer.open(url);
      note(peer.name, since);
      await peer.close();
    }
  }

  const medians = [...times].map(([name, all]) => ({ name, ms: median(all) }));
  const ours = medians.splice(0, 2);
  const best = medians.reduce((a, b) => (a.ms <= b.ms ? a : b));
  return ours.map(({ name, ms }) =>
    ratioRow(`Start to first page, with ${name}`, ms, best.ms, `ms, ${best.name}`, 1),
  );
}

async function memory(url: string): Promise<Row> {
  const host = await serve();
  const agents = [];
  for (let index = 0; index < AGENTS; index++) {
    const agent = await connectShim(host, { set: 'autonomous' });
    await agent.call('open_page', { url });
    agents.push(agent);
  }
  const ours = await megabytesOfChildren();
  await Promise.all(agents.map((agent) => agent.close()));
  await host.close();

  const peers = [];
  for (let index = 0; index < AGENTS; index++) {
    const peer = await playwright('@playwright/mcp', []);
    await peer.open(url);
    peers.push(peer);
  }
  const theirs = await megabytesOfChildren();
  await Promise.all(peers.map((peer) => peer.close()));
  return ratioRow(
    `Memory (PSS) of ${AGENTS} agents with a page each`,
    ours,
    theirs,
    'MB, @playwright/mcp',
    0.5,
  );
}

async function megabytesOfChildren(): Promise<number> {
  await sleep(CALM_MS);
  const children = familyOf(process.pid).filter(
    ({ pid, command }) => pid !== process.pid && !/^ps |esbuild/.test(command),
  );
  const kilobytes = children.map(({ pid }) =>
    Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1]),
  );
  return kilobytes.reduce((sum, size) => sum + size, 0) / 1024;
}
