import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { postApi } from '../../services/testing/api.ts';
import { sightline } from '../../services/testing/command-line.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { connectApp } from '../../services/testing/scripted-app.ts';
import { throwawayUser } from '../../services/testing/user-folder.ts';
import { startStandInModel } from './stand-in-model.ts';

/** Each client with its telemetry and update checks off, and its model on loopback. */
const CLIENTS = {
  codex: (modelUrl) => ({
    settingsFile: '.codex/config.toml',
    settings: `model = "stand-in"
model_provider = "local"
check_for_update_on_startup = false

[analytics]
enabled = false

[features]
plugins = false

[model_providers.local]
name = "local"
base_url = "${modelUrl}/v1"
wire_api = "responses"
`,
    args: ['exec', '--skip-git-repo-check', 'Read the cart.'],
    env: {},
  }),
  gemini: (modelUrl) => ({
    settingsFile: '.gemini/settings.json',
    settings: JSON.stringify({
      privacy: { usageStatisticsEnabled: false },
      telemetry: { enabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      tools: { useRipgrep: false },
      security: { auth: { selectedType: 'gemini-api-key' } },
    }),
    args: [
      '--model',
      'gemini-2.5-flash',
      '--allowed-tools',
      'mcp_sightline_get_instance_properties',
      '--prompt',
      'Read the cart.',
    ],
    env: {
      GOOGLE_GEMINI_BASE_URL: modelUrl,
      GEMINI_API_KEY: 'placeholder',
      GEMINI_CLI_TRUST_WORKSPACE: 'true',
    },
  }),
};

let host, model;
test.beforeAll(async () => {
  [host, model] = await Promise.all([serve(), startStandInModel()]);
  await connectApp(host);
});
test.afterAll(async () => {
  model.close();
  await host.close();
});

for (const [client, transport, scope] of [
  ['codex', 'stdio', 'user'],
  ['codex', 'http', 'user'],
  ['gemini', 'stdio', 'user'],
  ['gemini', 'http', 'project'],
]) {
  test(`${client} calls a tool over ${transport} through the ${scope} configuration that install wrote`, async () => {
    const user = throwawayUser();
    const cwd = tempFolder();
    const { settingsFile, settings, args, env } = CLIENTS[client](model.url);
    mkdirSync(join(user.folder, settingsFile, '..'));
    writeFileSync(join(user.folder, settingsFile), settings);

    const agent = `${client}-${transport}`;
    const flags = ['--transport', transport, '--scope', scope, '--agent', agent];
    const installed = await sightline(host.home, ['install', client, ...flags], { env: user.env, cwd });
    const token = Object.fromEntries(
      [...installed.stdout.matchAll(/(SIGHTLINE_TOKEN_\w+)=(\S+)/g)].map((match) => match.slice(1)),
    );

    const running = promisify(execFile)(join(import.meta.dirname, 'node_modules', '.bin', client), args, {
      cwd,
      env: { PATH: process.env.PATH, ...user.env, ...env, ...token },
      timeout: 80_000,
    });
    running.child.stdin.end();
    expect((await running).stdout).toMatch(/Got .*properties.*cart-from-the-app/);
    const { entries } = (await postApi(host, 'host/get_activity', { agent })).body;
    expect(entries).toMatchObject([{ tool: 'get_instance_properties', outcome: 'ok' }]);
  });
}
