import { setTimeout as sleep } from 'node:timers/promises';
import type { Step } from '../../e2e/apps/proving/journeys.ts';
import { attachToPage } from '../../e2e/support/page-debugger.ts';
import type { Player } from './player.ts';

const LOAD_MS = 3000;
/** A step's work has ended when the page has used no more CPU than this in one interval. */
const IDLE_MS = 9;
const INTERVAL_MS = 450;
const MAX_INTERVALS = 12;

/** The CPU time of the page's main thread for each step, read over the browser's debugging port. */
export async function cpuPerStep(player: Player, url: string, steps: Step[]): Promise<number[]> {
  await player.open(url);
  await sleep(LOAD_MS);
  const cdp = await attachToPage(player.profile ?? '', url);
  await cdp.send('Performance.enable', {});
  const read = async (): Promise<number> => {
    const { metrics } = await cdp.send('Performance.getMetrics');
    return 1000 * (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? NaN);
  };
  const costs: number[] = [];
  for (const step of steps) {
    await player.prepare?.(step);
    const start = await read();
    await player.play(step);
    let now = await read();
    for (let count = 0, before = -Infinity; now - before > IDLE_MS && count < MAX_INTERVALS; count++) {
      await sleep(INTERVAL_MS);
      [before, now] = [now, await read()];
    }
    costs.push(now - start);
  }
  cdp.close();
  return costs;
}
