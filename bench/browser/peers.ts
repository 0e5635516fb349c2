import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { findChromium } from '../../services/servers/browser/headless/find-chromium.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { callerOf, type Contestant } from './contestant.ts';

const FOLDER = fileURLToPath(new URL('../peers', import.meta.url));
const AS_ROOT = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
/** Nothing but loopback resolves, so no peer reports to anyone. */
const CHROME_ARGS = [
  '--disable-background-networking',
  '--disable-component-update',
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...AS_ROOT,
];

const installed = (path: string): string => join(FOLDER, 'node_modules', path);

export function installPeers(): void {
  if (existsSync(installed('.package-lock.json'))) return;
  const flags = ['--ignore-scripts', '--no-package-lock', '--no-audit', '--no-fund', '--loglevel=error'];
  execFileSync('npm', ['install', ...flags], { cwd: FOLDER, stdio: 'inherit' });
}

export const PEERS: (() => Promise<Contestant>)[] = [
  agentBrowser,
  devtools,
  () => playwright('@playwright/mcp', []),
  () => playwright('@playwright/mcp, tuned', ['--timeout-settle', '0', '--snapshot-mode', 'none']),
];

async function connect(
  command: string,
  args: string[],
  env: Record<string, string> = {},
  home = tempFolder(),
) {
  const client = new Client({ name: 'benchmark', version: '1' });
  await client.connect(
    new StdioClientTransport({ command, args, env: { ...env, HOME: home }, cwd: home, stderr: 'ignore' }),
  );
  return { call: callerOf(client), close: () => client.close() };
}

export async function agentBrowser(): Promise<Contestant> {
  const binary = installed(`agent-browser/bin/agent-browser-${process.platform}-${process.arch}`);
  chmodSync(binary, 0o755);
  const home = tempFolder();
  const env = {
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_EXECUTABLE_PATH: findChromium(),
    AGENT_BROWSER_ARGS: CHROME_ARGS.join('\n'),
  };
  const { call, close } = await connect(binary, ['mcp', '--tools', 'all'], env, home);
  const snapshot = (): Promise<string> => call('agent_browser_snapshot');
  return {
    name: 'agent-browser',
    call,
    open: (url) => call('agent_browser_open', { url }),
    snapshot,
    find: async (role, name) =>
      new RegExp(`${role} "${name} ?"[^\\n]*?ref=(\\w+)`).exec(await snapshot())?.[1],
    async clickAndConfirm() {
      await call('agent_browser_click', { selector: '#increment' });
      return call('agent_browser_get_text', { selector: '#count' });
    },
    fill: (_, text) => call('agent_browser_fill', { selector: '#name', text }),
    evaluate: (source) => call('agent_browser_eval', { script: `(${source})()` }),
    screenshot: () => call('agent_browser_screenshot'),
    // Its daemon outlives the server, and a large reply can end the server first.
    close: () =>
      close().then(() => execFileSync(binary, ['close'], { env: { ...env, HOME: home }, stdio: 'ignore' })),
  };
}

export async function devtools(): Promise<Contestant> {
  const flags = [
    '--headless',
    '--isolated',
    '--no-usage-statistics',
    '--no-performance-crux',
    '--viewport=1280x720',
  ];
  const browser = [`--executablePath=${findChromium()}`, ...CHROME_ARGS.map((flag) => `--chromeArg=${flag}`)];
  const { call, close } = await connect(
    process.execPath,
    [installed('.bin/chrome-devtools-mcp'), ...flags, ...browser],
    {
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1',
      CHROME_DEVTOOLS_MCP_NO_USAGE_STATISTICS: '1',
      CHROME_DEVTOOLS_MCP_NO_CONFIG_DISCOVERY: '1',
    },
  );
  const onPage = (tool: string, args?: object): Promise<string> => call(tool, { pageId: 1, ...args });
  const evaluate = (source: string): Promise<string> =>
    onPage('evaluate_script', { function: source, waitForStableDom: false });
  return {
    name: 'chrome-devtools-mcp',
    call,
    open: (url) => onPage('navigate_page', { type: 'url', url, timeout: 60_000 }),
    snapshot: () => onPage('take_snapshot'),
    find: async (role, name) =>
      new RegExp(`uid=(\\S+) ${role} "${name} ?"`).exec(await onPage('take_snapshot'))?.[1],
    async clickAndConfirm(uid) {
      await onPage('click', { uid });
      return evaluate("() => document.querySelector('#count').textContent");
    },
    fill: (uid, value) => onPage('fill', { uid, value }),
    evaluate,
    screenshot: () => onPage('take_screenshot'),
    close,
  };
}

export async function playwright(name: string, tuning: string[]): Promise<Contestant> {
  const config = join(tempFolder(), 'config.json');
  writeFileSync(
    config,
    JSON.stringify({ browser: { browserName: 'chromium', launchOptions: { args: CHROME_ARGS } } }),
  );
  const flags = [
    '--headless',
    '--isolated',
    '--viewport-size=1280x720',
    '--allow-unrestricted-file-access',
    '--config',
    config,
    '--executable-path',
    findChromium(),
  ];
  const { call, close } = await connect(process.execPath, [
    installed('.bin/playwright-mcp'),
    ...flags,
    ...AS_ROOT,
    ...tuning,
  ]);
  return {
    name,
    call,
    open: (url) => call('browser_navigate', { url }),
    snapshot: () => call('browser_snapshot'),
    async find(role, label) {
      const found = await call('browser_find', { text: `${role} "${label}"` });
      return new RegExp(`${role} "${label}"[^\\n]*?\\[ref=(\\w+)\\]`).exec(found)?.[1];
    },
    // A scoped snapshot is its cheapest read, and voids the refs outside it, so the click takes a selector.
    async clickAndConfirm() {
      await call('browser_click', { target: '#increment' });
      return call('browser_snapshot', { target: '#count' });
    },
    fill: (_, text) => call('browser_type', { target: '#name', text }),
    evaluate: (source) => call('browser_evaluate', { function: source }),
    screenshot: () => call('browser_take_screenshot', { scale: 'css' }),
    close,
  };
}
