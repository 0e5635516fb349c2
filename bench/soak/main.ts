// npm run soak -- [--minutes 10] [--seed 1]
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { launchChromium } from '../../e2e/support/control-center.ts';
import { serveApp } from '../../e2e/support/vite-app.ts';
import { readHostFile } from '../../services/base/host-file.ts';
import { sightline } from '../../services/testing/command-line.ts';
import { serve, tempHome } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { seededRandom } from '../../services/testing/seeded-random.ts';
import { familyOf, listProcesses } from '../support/processes.ts';
import { ratioRow, type Row, table } from '../support/row.ts';
import { median } from '../support/statistics.ts';
import { layCable } from './cable.ts';
import { SoakAgent, type Tally } from './soak-agent.ts';

const AGENTS = 20;
const APPS_OF_EACH_KIND = 5;
const MISHAP_EVERY_MS = 3000;

/** As parts of the run. Both fall in the first half, so that the second measures one process. */
const hostKills = [0.15, 0.3];

const { values } = parseArgs({
  options: { minutes: { type: 'string', default: '10' }, seed: { type: 'string', default: '1' } },
});
const { pick } = seededRandom(Number(values.seed));

// A first host picks the ports that every later one keeps.
const probe = await serve();
await probe.close();
const [port, bridgePort] = [probe.address.mcpUrl, probe.address.bridgeUrl].map((url) =>
  Number(new URL(url).port),
);
const host = await serve({ home: tempHome({ port, bridgePort, allow: ['code'] }) });
const hostPid = (): number | undefined => readHostFile(host.home)?.pid;

const cable = await layCable(bridgePort ?? 0);
const withClient = await serveApp('soak', { production: true, bridgeUrl: cable.url });
const plain = await serveApp('soak', { production: true });
const browser = await launchChromium();
const pages = await Promise.all(Array.from({ length: APPS_OF_EACH_KIND }, () => browser.newPage()));
for (const page of pages) await page.goto(withClient.url);

const tally: Tally = { calls: 0, failures: new Map(), crossed: 0, hung: 0, remembered: [] };
const agents = Array.from({ length: AGENTS }, (_, index) => {
  const pageUrl = index < APPS_OF_EACH_KIND ? plain.url : undefined;
  return new SoakAgent(
    { name: `agent${index}`, transport: index % 2 ? 'http' : 'stdio', pageUrl },
    host,
    tally,
  );
});

function killOne(pids: (number | undefined)[]): void {
  const running = listProcesses().filter(({ pid }) => pids.includes(pid));
  if (running.length > 0) process.kill(pick(running).pid, 'SIGKILL');
}

const MISHAPS = {
  reloads: () => pick(pages).reload(),
  'dropped sockets': () => cable.drop(),
  'killed shims': () => killOne(agents.map(({ shimPid }) => shimPid)),
  'crashed tabs': () =>
    killOne(
      familyOf(hostPid()).flatMap(({ pid, command }) => (command.includes('--type=renderer') ? pid : [])),
    ),
};

const start = Date.now();
const duration = Number(values.minutes) * 60_000;
const working = Promise.all(agents.map((agent) => agent.work(start + duration, pick)));
const mishaps = new Map([['killed hosts', hostKills.length]]);
const started = new Map<number, string>();
const memory: { progress: number; megabytes: number }[] = [];

for (let progress = 0; progress < 1; progress = (Date.now() - start) / duration) {
  const all = listProcesses();
  const family = familyOf(hostPid(), all);
  for (const { pid, command } of [...family, ...agents.flatMap(({ shimPid }) => familyOf(shimPid, all))])
    started.set(pid, command);
  if (family[0]) memory.push({ progress, megabytes: family[0].megabytes });

  if (progress > (hostKills[0] ?? 1)) {
    hostKills.shift();
    // The shims start the next host. The SDK's HTTP client would wait out its own time-out on a dead stream.
    killOne([hostPid()]);
    await Promise.all(agents.filter(({ role }) => role.transport === 'http').map((agent) => agent.hangUp()));
  } else {
    const [name, cause] = pick(Object.entries(MISHAPS));
    mishaps.set(name, (mishaps.get(name) ?? 0) + 1);
    await cause();
  }
  await sleep(MISHAP_EVERY_MS);
}
await working;

const reader = await connectHttp(host);
let stored = '';
for (const { role } of agents) {
  stored += JSON.stringify(
    await reader.call('get_session_memories', { sessionId: role.name, limit: 1000, maxTokens: 1e7 }),
  );
}
await reader.close();
await sightline(host.home, ['stop']);
await Promise.all([browser.close(), withClient.close(), plain.close()]);
cable.close();
await sleep(3000);

const none = (figure: string, count: number): Row => ({
  figure,
  measured: String(count),
  target: '0',
  met: count === 0,
});
const memoryIn = (from: number, to: number): number =>
  median(
    memory.filter(({ progress }) => progress >= from && progress < to).map(({ megabytes }) => megabytes),
  );
const rows = [
  none(`Crossed replies, in ${tally.calls} calls`, tally.crossed),
  none(
    `Lost memories, of ${tally.remembered.length} acknowledged`,
    tally.remembered.filter((text) => !stored.includes(text)).length,
  ),
  none('Calls that hung', tally.hung),
  none('Processes left', listProcesses().filter(({ pid, command }) => started.get(pid) === command).length),
  ratioRow("The host's memory, last tenth against sixth", memoryIn(0.9, 1), memoryIn(0.5, 0.6), 'MB', 1.1),
];
console.log(table(rows));
console.log('Mishaps:', Object.fromEntries(mishaps));
console.log('Calls that failed, and said so:', Object.fromEntries(tally.failures));
process.exit(rows.every(({ met }) => met) ? 0 : 1);
