// Another agent, in a process of its own, so that the benchmark's own work on large values cannot delay it.
import { setTimeout as sleep } from 'node:timers/promises';
import { connectShim } from '../../services/testing/mcp-client.ts';
import { timed } from '../support/statistics.ts';

const PAUSE_MS = 2;
const WARM_UP_CALLS = 200;

const agent = await connectShim({ home: process.argv[2] ?? '' }, { name: 'bystander' });
const call = () => agent.call('list_pages');
for (let count = 0; count < WARM_UP_CALLS; count++) await call();

let longest = 0;
// Each message asks for the longest call since the one before.
process.on('message', () => {
  process.send?.(longest);
  longest = 0;
});
process.send?.(0);
while (process.connected) {
  const took = await timed(call);
  longest = Math.max(longest, took);
  await sleep(PAUSE_MS);
}
await agent.close();
