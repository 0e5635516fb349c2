import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import { WebSocket } from 'ws';
import type { Step } from '../../e2e/apps/proving/journeys.ts';
import type { Player } from './player.ts';

const LOAD_MS = 3000;
/** A step's work has ended when the page has used less than this share of a core for one interval. */
const IDLE_SHARE = 0.02;
const INTERVAL_MS = 450;
const MAX_INTERVALS = 12;

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The CPU time of the page's main thread for each step, read over the browser's debugging port. */
export async function cpuPerStep(
  player: Player,
  port: number,
  url: string,
  steps: Step[],
): Promise<number[]> {
  await player.open(url);
  await sleep(LOAD_MS);
  const meter = await connectMeter(port, url);
  const costs: number[] = [];
  for (const step of steps) {
    await player.prepare?.(step);
    const start = await meter.read();
    await player.play(step);
    let [before, now] = [start, await meter.read()];
    for (
      let count = 0;
      count === 0 || (now - before > INTERVAL_MS * IDLE_SHARE && count < MAX_INTERVALS);
      count++
    ) {
      await sleep(INTERVAL_MS);
      [before, now] = [now, await meter.read()];
    }
    costs.push(now - start);
  }
  meter.close();
  return costs;
}

async function connectMeter(port: number, url: string) {
  const response = await fetch(`http://127.0.0.1:${port}/json`);
  const targets = (await response.json()) as { type: string; url: string; webSocketDebuggerUrl: string }[];
  const page = targets.find((target) => target.type === 'page' && target.url.startsWith(url));
  const socket = new WebSocket(page?.webSocketDebuggerUrl ?? '');
  await once(socket, 'open');
  const send = async (method: string): Promise<unknown> => {
    socket.send(JSON.stringify({ id: 1, method }));
    const [data] = (await once(socket, 'message')) as [Buffer];
    return (JSON.parse(String(data)) as { result: unknown }).result;
  };
  await send('Performance.enable');
  return {
    async read(): Promise<number> {
      const { metrics } = (await send('Performance.getMetrics')) as Protocol.Performance.GetMetricsResponse;
      return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
    },
    close: () => socket.close(),
  };
}
