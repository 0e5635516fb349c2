// npm run bench -- stalls [--only TEXT]
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { postApi } from '../services/testing/api.ts';
import { serve, tempFolder } from '../services/testing/host.ts';
import { connectHttp, connectShim } from '../services/testing/mcp-client.ts';
import { connectApp } from '../services/testing/scripted-app.ts';
import { INPUTS, type Stage } from './stalls/inputs.ts';
import type { Row } from './support/row.ts';

const TARGET_MS = 50;
/** The journal, the timeline and the garbage collector do some of an input's work after its reply. */
const AFTERMATH_MS = 1000;

/** While one agent gives the host each input, another calls it without pause. The figure is its longest call. */
export async function run(flags: string[]): Promise<Row[]> {
  const { only = '' } = parseArgs({
    args: flags,
    options: { only: { type: 'string' } },
    strict: false,
  }).values;
  const config = { callTimeoutMs: 60_000, browser: { responseTimeoutMs: 50_000 } };
  const host = await serve({ flags: ['--allow', 'code'], config });
  const { stage, close } = await openStage(host);
  const bystander = fork(new URL('stalls/bystander.ts', import.meta.url), [host.home]);
  const longestCall = async (): Promise<number> => {
    bystander.send('report');
    return (await once(bystander, 'message'))[0] as number;
  };
  try {
    await once(bystander, 'message');
    const rows: Row[] = [];
    for (const [name, give] of Object.entries(INPUTS)) {
      if (!name.includes(String(only))) continue;
      await longestCall();
      await give(stage);
      await sleep(AFTERMATH_MS);
      const longest = await longestCall();
      rows.push({
        figure: `Another agent's longest call, during ${name}`,
        measured: `${longest.toFixed(0)} ms`,
        target: `at most ${TARGET_MS} ms`,
        met: longest <= TARGET_MS,
      });
    }
    return rows;
  } finally {
    bystander.disconnect();
    await once(bystander, 'exit');
    await close();
    await host.close();
  }
}

async function openStage(host: Awaited<ReturnType<typeof serve>>) {
  let body = '';
  const site = createServer(({ url }, response) =>
    url === '/data'
      ? response.setHeader('content-type', 'text/plain; charset=utf-8').end(body)
      : response.setHeader('content-type', 'text/html').end('<!doctype html><title>Stalls</title><body>'),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');

  let held: unknown;
  const answer = (method: string) => (method === 'call_method' ? {} : { properties: { held } });
  const app = await connectApp(host, { answer });
  const project = tempFolder();
  const agent = await connectShim(host, { name: 'heavy', project });
  const overHttp = await connectHttp(host, { name: 'heavy', project });
  const url = `http://127.0.0.1:${(site.address() as AddressInfo).port}/`;
  await agent.call('open_page', { url });

  const stage: Stage = {
    agent,
    overHttp,
    project,
    appSessionId: app.id,
    async api(tool, args) {
      const reply = await postApi(host, tool, args, {
        headers: { 'x-sightline-agent': 'heavy' },
      });
      if (reply.status !== 200) throw new Error(`${tool} failed: ${JSON.stringify(reply.body)}`);
    },
    async fetched(text) {
      body = text;
      await agent.call('evaluate', { expression: `(await (await fetch('/data')).text()).length` });
      const listed = (await agent.call('list_network_requests', { url: '/data', limit: 1 })) as {
        requests: [{ requestId: string }];
      };
      return listed.requests[0].requestId;
    },
    appHolding(value) {
      held = value;
      return { sessionId: app.id, id: 'store', properties: ['held'] };
    },
    async appLogs(lines) {
      for (const message of lines) app.send({ method: 'console_log', params: { type: 'log', message } });
      await agent.call('get_instance_properties', stage.appHolding(null));
    },
  };
  const close = async (): Promise<void> => {
    app.close();
    site.close().closeAllConnections();
    await Promise.all([agent.close(), overHttp.close()]);
  };
  return { stage, close };
}
