import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from '@playwright/test';
import { ensureElectron } from '../../services/cli/electron-runtime.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';

/** The scenarios that apply to a server with tools alone, each with its checks that need prompts, resources or the suite's own tools. */
const SCENARIOS = {
  legacy: {
    'server-initialize': [],
    ping: [],
    'tools-list': [],
    'server-sse-multiple-streams': [],
    'dns-rebinding-protection': [],
  },
  modern: {
    'tools-list': [],
    'dns-rebinding-protection': [],
    'server-sse-multiple-streams': [],
    'http-header-validation': [],
    'server-stateless': [
      'sep-2575-server-rejects-undeclared-capability',
      'sep-2575-missing-capability-http-400',
      'sep-2575-http-server-no-independent-requests-on-stream',
      'sep-2575-server-no-log-without-loglevel',
    ],
    caching: [
      'sep-2549-prompts-list-caching-hints',
      'sep-2549-resources-list-caching-hints',
      'sep-2549-resources-templates-list-caching-hints',
    ],
  },
};

let host, proxy;
test.beforeAll(async () => {
  host = await serve();
  // The suite cannot send a token, so this adds one and changes nothing else.
  proxy = createServer((incoming, outgoing) => {
    const headers = { ...incoming.headers, authorization: `Bearer ${host.address.token}` };
    const forwarded = request(host.address.mcpUrl, { method: incoming.method, headers }, (response) => {
      outgoing.writeHead(response.statusCode, response.headers).flushHeaders();
      response.on('error', () => outgoing.destroy()).pipe(outgoing);
    });
    outgoing.on('close', () => forwarded.destroy());
    incoming.pipe(forwarded.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
});
test.afterAll(async () => {
  proxy.close();
  await host.close();
});

for (const [era, scenarios] of Object.entries(SCENARIOS)) {
  for (const [scenario, inapplicable] of Object.entries(scenarios)) {
    test(`conformance, ${era} era: ${scenario}`, async () => {
      const output = tempFolder();
      const args = [
        // Its argument parser would take it for a packaged app.
        '--import=data:text/javascript,process.defaultApp=true',
        join(import.meta.dirname, 'node_modules', `conformance-${era}`, 'dist', 'index.js'),
        ...[
          'server',
          '--url',
          `http://127.0.0.1:${proxy.address().port}/mcp`,
          '--scenario',
          scenario,
          '-o',
          output,
        ],
        ...(era === 'modern' ? ['--spec-version', '2026-07-28'] : []),
      ];
      // The suite needs Node 22, which Electron has inside it.
      await once(
        execFile(ensureElectron().executable, args, { env: { ELECTRON_RUN_AS_NODE: '1', HOME: output } }),
        'close',
      );

      const checks = JSON.parse(readFileSync(join(output, readdirSync(output)[0], 'checks.json'), 'utf8'));
      expect(checks.filter(({ status }) => status === 'SUCCESS')).not.toEqual([]);
      const failed = checks.filter(({ status, id }) => status === 'FAILURE' && !inapplicable.includes(id));
      expect(failed.map(({ id, errorMessage }) => `${id}: ${errorMessage}`)).toEqual([]);
    });
  }
}
