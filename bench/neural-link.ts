// Sightline's shim beside Neo.mjs 13.1's own server. Each has its own bridge and its own copy of the test app.
import { setTimeout as sleep } from 'node:timers/promises';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { serveNeoApp } from '../e2e/apps/neo/serve.ts';
import { launchChromium } from '../e2e/support/control-center.ts';
import { connectNeoServer, startNeoBridge } from '../e2e/support/neo-server.ts';
import { Cleanup } from '../services/base/async/cleanup.ts';
import { serve } from '../services/testing/host.ts';
import { connectShim, type TestAgent, textOf } from '../services/testing/mcp-client.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';
import { countTokens } from './support/tokens.ts';

const READ = { id: 'save-button', properties: ['text', 'disabled'] };
const ROUNDS = 20;
const READS_PER_ROUND = 100;
const WARM_UP_ROUNDS = 3;
const STARTS = 9;
const AGENTS = 8;
const CALLS_PER_AGENT = 1000;

type Agent = Pick<TestAgent, 'client' | 'close'> & {
  raw(tool: string, args?: object): Promise<CallToolResult>;
};
type Pair<Value> = [ours: Value, neo: Value];

async function textFrom(agent: Agent, tool: string, args?: object): Promise<string> {
  const result = await agent.raw(tool, args);
  if (result.isError) throw new Error(`${tool} failed: ${textOf(result)}`);
  return textOf(result);
}

/** The sides take turns, so that a change in the machine's load falls on both. */
async function medians<Side>(
  sides: Pair<Side>,
  rounds: number,
  sample: (side: Side) => Promise<number[]>,
): Promise<Pair<number>> {
  const samples: Pair<number[]> = [[], []];
  for (let round = 0; round < rounds; round++) {
    for (const index of [0, 1] as const) samples[index].push(...(await sample(sides[index])));
  }
  return [median(samples[0]), median(samples[1])];
}

async function timeReads(agent: Agent): Promise<number[]> {
  const times: number[] = [];
  while (times.length < READS_PER_ROUND)
    times.push(await timed(() => textFrom(agent, 'get_instance_properties', READ)));
  return times;
}

async function timeStart(connect: () => Promise<Agent>): Promise<number[]> {
  const start = performance.now();
  const agent = await connect();
  await agent.client.listTools();
  const time = performance.now() - start;
  await agent.close();
  return [time];
}

/** Each call has the app echo a text that no other call sends. */
async function countWrongReplies(connect: () => Promise<Agent>): Promise<number> {
  const agents = await Promise.all(Array.from({ length: AGENTS }, connect));
  const isRight = async (agent: Agent, call: number): Promise<boolean> => {
    const text = `call ${call}`;
    const reply = await textFrom(agent, 'call_method', {
      id: 'save-button',
      method: 'serializeConfig',
      args: [text],
    });
    return reply === JSON.stringify({ result: text });
  };
  const outcomes = await Promise.all(
    agents.flatMap((agent, index) =>
      Array.from({ length: CALLS_PER_AGENT }, (_, call) =>
        isRight(agent, index * CALLS_PER_AGENT + call).catch(() => false),
      ),
    ),
  );
  await Promise.all(agents.map((agent) => agent.close()));
  return outcomes.filter((right) => !right).length;
}

async function measure(cleanup: Cleanup): Promise<Row[]> {
  const [host, neoBridge, browser] = await Promise.all([
    serve({ flags: ['--allow', 'code'] }),
    startNeoBridge(),
    launchChromium(),
  ]);
  cleanup.add(() => host.close());
  cleanup.add(() => void neoBridge.close());
  cleanup.add(() => browser.close());
  const connectors: Pair<() => Promise<Agent>> = [
    () => connectShim(host, { set: 'neural-link' }),
    () => connectNeoServer(neoBridge.url),
  ];
  const agents: Pair<Agent> = [await connectors[0](), await connectors[1]()];
  for (const agent of agents) cleanup.add(() => agent.close());

  for (const neuralLinkUrl of [host.address.bridgeUrl, neoBridge.url]) {
    const app = await serveNeoApp({ config: { neuralLinkUrl } });
    cleanup.add(() => app.close());
    const page = await browser.newPage();
    await page.goto(app.url);
    await page.getByText('Person 20').waitFor({ state: 'attached', timeout: 120_000 });
  }
  await sleep(1000);

  await medians(agents, WARM_UP_ROUNDS, timeReads);
  const reads = await medians(agents, ROUNDS, timeReads);
  const starts = await medians(connectors, STARTS, timeStart);
  const tokens = await medians(agents, 1, async (agent) => [
    countTokens(await textFrom(agent, 'get_component_tree')),
  ]);
  const wrong = await countWrongReplies(connectors[0]);
  return [
    ratioRow('get_instance_properties through the shim, p50', ...reads, 'ms', 0.7),
    ratioRow('Shim start to tools/list, host running', ...starts, 'ms', 0.3),
    ratioRow("Tokens of the test app's component tree", ...tokens, 'tokens', 0.15),
    {
      figure: '8 agents × 1,000 concurrent calls',
      measured: `${wrong} crossed or lost`,
      target: 'none',
      met: wrong === 0,
    },
  ];
}

export async function run(): Promise<Row[]> {
  const cleanup = new Cleanup();
  try {
    return await measure(cleanup);
  } finally {
    await cleanup.run(console.error);
  }
}
