import { deepStrictEqual } from 'node:assert';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serveNeoApp } from '../e2e/apps/neo/serve.ts';
import { launchChromium } from '../e2e/support/control-center.ts';
import { Cleanup } from '../services/base/async/cleanup.ts';
import { connect, type Sightline } from '../services/remote/sdk/connect.ts';
import { serve } from '../services/testing/host.ts';
import { connectShim, type TestAgent, textOf } from '../services/testing/mcp-client.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';
import { countTokens } from './support/tokens.ts';

const RECORDS = 1000;
const READS = 1000;
const MEMORIES = 2000;
const ROUNDS = 5;
const STORE = 'people-store';
const READ = { id: 'save-button', properties: ['text'] };

export async function run(): Promise<Row[]> {
  const cleanup = new Cleanup();
  try {
    const host = await serve({ flags: ['--allow', 'code'] });
    cleanup.add(() => host.close());
    const app = await serveNeoApp({ config: { neuralLinkUrl: host.address.bridgeUrl } });
    cleanup.add(() => app.close());
    const browser = await launchChromium();
    cleanup.add(() => browser.close());
    const page = await browser.newPage();
    await page.goto(app.url);
    await page.locator(`#${READ.id}`).waitFor();
    const agent = await connectShim(host, { project: host.home });
    cleanup.add(() => agent.close());
    const sdk = connect({ home: host.home, project: host.home });
    await sdk.NeuralLink_ConnectionService.waitForSession('fixture');

    return [...(await speed(agent)), await tokens(agent, sdk), await repair(sdk, host.home)];
  } finally {
    await cleanup.run(console.error);
  }
}

/** The direct way is its cheapest: one call that reads the whole store. Both count what is sent and received. */
async function tokens(agent: TestAgent, sdk: Sightline): Promise<Row> {
  const { count = 0 } = await sdk.tools.inspect_store({ storeId: STORE });
  const added = Array.from({ length: RECORDS - count }, (_, index) => {
    const id = count + index + 1;
    return { id, name: `Person ${id}`, city: id % 97 === 0 ? '' : 'Oslo' };
  });
  await sdk.tools.call_method({ id: STORE, method: 'add', args: [added] });

  async function exchange(tool: string, args: object): Promise<{ cost: number; reply: unknown }> {
    const text = textOf(await agent.raw(tool, args));
    return { cost: countTokens(tool + JSON.stringify(args) + text), reply: JSON.parse(text) };
  }
  const direct = await exchange('inspect_store', { storeId: STORE, limit: RECORDS, maxTokens: 1_000_000 });
  const script = await exchange('run_script', {
    code: `const { items } = await tools.inspect_store({ storeId: '${STORE}', limit: ${RECORDS} });
return items.filter((person) => !person.city).map((person) => person.id);`,
  });
  const broken = added.filter(({ city }) => !city).map(({ id }) => id);
  deepStrictEqual(script.reply, { result: broken, logs: [] });
  deepStrictEqual((direct.reply as { items: unknown[] }).items.length, RECORDS);
  return ratioRow(
    'Tokens to find which of 1,000 records break a rule',
    script.cost,
    direct.cost,
    'tokens',
    0.02,
  );
}

/** Each read waits for the one before it, in the script as over MCP. */
async function speed(agent: TestAgent): Promise<Row[]> {
  const code = `let read = 0;
    while (read < ${READS} && (await tools.get_instance_properties(${JSON.stringify(READ)})).properties.text) read++;
    return read;`;
  const inScript: number[] = [];
  const overMcp: number[] = [];
  const singles: number[] = [];
  const empties: number[] = [];
  const read = () => agent.call('get_instance_properties', READ);

  for (let round = 0; round < ROUNDS; round++) {
    inScript.push(
      await timed(async () =>
        deepStrictEqual(await agent.call('run_script', { code }), { result: READS, logs: [] }),
      ),
    );
    overMcp.push(
      await timed(async () => {
        for (let count = 0; count < READS; count++) await read();
      }),
    );
    for (let count = 0; count < 40; count++) {
      singles.push(await timed(read));
      empties.push(await timed(() => agent.call('run_script', { code: '' })));
    }
  }
  return [
    ratioRow(
      '1,000 reads in one script, against 1,000 MCP calls',
      median(inScript),
      median(overMcp),
      'ms',
      1,
    ),
    ratioRow('An empty script, against one MCP read, p50', median(empties), median(singles), 'ms', 20),
  ];
}

/** Each round imports memories with timestamps in seconds, then scans them and writes milliseconds. */
async function repair({ Memory_DatabaseService, Memory_Service }: Sightline, folder: string): Promise<Row> {
  const inserts: number[] = [];
  const repairs: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const sessionId = `round-${round}`;
    const file = join(folder, `memory-backup-${round}.jsonl`);
    const lines = Array.from({ length: MEMORIES }, (_, index) => {
      const texts = {
        prompt: `Why does order ${index} fail?`,
        thought: 'The coupon is unknown.',
        response: 'Look it up in capitals.',
      };
      const metadata = { ...texts, sessionId, timestamp: 1_700_000_000 + index };
      return JSON.stringify({
        id: `${sessionId}-${index}`,
        metadata,
        document: Object.values(texts).join('\n'),
      });
    });
    writeFileSync(file, lines.join('\n'));

    inserts.push(await timed(() => Memory_DatabaseService.importDatabase({ file })));
    repairs.push(
      await timed(async () => {
        const { records } = await Memory_Service.scan({ sessionId, limit: MEMORIES });
        const updates = records.map(({ id, metadata }) => ({
          id,
          metadata: { timestamp: metadata.timestamp * 1000 },
        }));
        deepStrictEqual((await Memory_Service.update({ updates })).updated, MEMORIES);
      }),
    );
  }
  return ratioRow(
    'Repair of 2,000 memories, against their bulk insert',
    median(repairs),
    median(inserts),
    'ms',
    5,
  );
}
