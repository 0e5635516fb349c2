import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { PACKAGE_ROOT } from '../../base/package.ts';
import { CLI, tempFolder, tempHome } from '../../testing/host.ts';
import { runNode } from '../../testing/run-node.ts';
import * as sdk from './index.ts';

test('exports every service, and every method of each is a function', () => {
  const { connect, ToolError, ...exported } = sdk;
  expect(Object.keys(exported).sort()).toEqual(Object.keys(connect()).sort());
  const methods = Object.values(exported).flatMap((service) => Object.entries(service));
  expect(methods.filter(([, method]) => typeof method !== 'function')).toEqual([]);
});

test('a script starts a host if none runs, and exits by itself', async () => {
  const home = tempHome();
  onTestFinished(async () => void (await runNode({ home }, [CLI, 'stop'])));
  mkdirSync(join(home, 'node_modules'));
  symlinkSync(PACKAGE_ROOT, join(home, 'node_modules/sightline'), 'junction');
  writeFileSync(
    join(home, 'nightly.mjs'),
    `import { NeuralLink_HealthService, streamActivity, tools } from 'sightline/sdk';
     await NeuralLink_HealthService.ready();
     await streamActivity().ready();
     const stream = streamActivity();
     await stream.ready();
     await NeuralLink_HealthService.healthcheck();
     for await (const { agent, tool } of stream) { console.log(agent, tool); break; }`,
  );
  expect(await runNode({ home }, ['nightly.mjs'])).toBe('nightly healthcheck\n');
  expect(existsSync(join(home, 'host.json'))).toBe(true);
});

test('its types need no other package, and catch a wrong argument', async () => {
  const home = tempFolder();
  for (const part of ['package.json', 'dist/types']) {
    cpSync(join(PACKAGE_ROOT, part), join(home, 'node_modules/sightline', part), { recursive: true });
  }
  writeFileSync(
    join(home, 'script.mts'),
    `import { GH_IssueService, tools } from 'sightline/sdk';
     const count: number = (await GH_IssueService.listIssues()).count;
     await GH_IssueService.createIssue({ title: 123 });
     const url: number = (await tools.open_page({ url: '' })).url;`,
  );
  const tsc = join(PACKAGE_ROOT, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--skipDefaultLibCheck'];
  const output = await runNode({ home }, [tsc, ...flags, 'script.mts']).catch((error) => error.stdout);
  expect(output.match(/^\S+?\(\d+/gm)).toEqual(['script.mts(3', 'script.mts(4']);
});
