import { serveNeoApp } from '../e2e/apps/neo/serve.ts';
import { launchChromium } from '../e2e/support/control-center.ts';
import { startAttendedHost } from '../services/testing/attended-host.ts';
import { connectShim } from '../services/testing/mcp-client.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';

const ROUNDS = 40;
const CALLS_PER_ROUND = 100;

const READS = {
  'two properties': ['get_instance_properties', { id: 'save-button', properties: ['text', 'style'] }],
  'the component tree': ['get_component_tree', {}],
} as const;

/**
 * The journal cannot be turned off in the product, so the host runs in this process, where masking and the
 * journal are taken out of it for every other round. Whole rounds are timed, since the journal writes after a reply.
 */
export async function run(): Promise<Row[]> {
  const host = await startAttendedHost();
  const app = await serveNeoApp({ config: { neuralLinkUrl: host.address.bridgeUrl } });
  const browser = await launchChromium();
  const agent = await connectShim(host);
  try {
    const page = await browser.newPage();
    await page.goto(app.url);
    await page.locator('#save-button').waitFor();
    host.secrets.remember('a password in the page');

    const rows: Row[] = [];
    for (const [label, [tool, args]] of Object.entries(READS)) {
      const round = (): Promise<number> =>
        timed(async () => {
          for (let call = 0; call < CALLS_PER_ROUND; call++) await agent.raw(tool, args);
        });
      const [whole, bare]: [number[], number[]] = [[], []];
      for (let index = 0; index < ROUNDS; index++) {
        whole.push((await round()) / CALLS_PER_ROUND);
        Object.assign(host.secrets, { mask: (value: unknown) => value });
        Object.assign(host.journal, { start: () => undefined, finish: () => undefined });
        bare.push((await round()) / CALLS_PER_ROUND);
        Reflect.deleteProperty(host.secrets, 'mask');
        for (const method of ['start', 'finish']) Reflect.deleteProperty(host.journal, method);
      }
      rows.push(
        ratioRow(
          `A read of ${label}, with masking and journal against without`,
          median(whole),
          median(bare),
          'ms',
          1.15,
        ),
      );
    }
    return rows;
  } finally {
    await Promise.all([agent.close(), browser.close(), app.close()]);
    await host.close();
  }
}
