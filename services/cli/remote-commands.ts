import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../base/errors.ts';
import { openHome } from '../base/home.ts';
import { type HostFile, readHostFile } from '../base/host-file.ts';
import { printable } from '../base/text/text.ts';
import { ToolError } from '../base/tool-error.ts';
import { ApiClient } from '../remote/api-client.ts';
import { isHostLockHeld } from '../remote/launch.ts';

const STOP_TIMEOUT_MS = 20_000;

export async function call(name: string, json: string, agent: string): Promise<void> {
  const [tool = '', set = 'all'] = name.split('/').reverse();
  try {
    const args = parseArguments(json === '-' ? await text(process.stdin) : json);
    printJson(await clientOf(requireHost(), agent).call(set, tool, args));
  } catch (error) {
    printJson(ToolError.from(error));
    process.exitCode = 1;
  }
}

export async function status({ json }: { json?: boolean }): Promise<void> {
  const host = requireHost();
  const { mcpUrl, bridgeUrl } = host;
  const state = await clientOf(host).status();
  if (json) {
    printJson({ ...state, mcpUrl, bridgeUrl });
    return;
  }
  const apps = state.apps.map(({ appName, framework }) => `${appName} (${framework})`);
  if (state.appsInTabs > 0) apps.push(`${state.appsInTabs} in Sightline's browser`);
  const lines = [
    `Sightline ${state.version} is running as process ${state.pid}.`,
    `  MCP        ${mcpUrl}`,
    `  Bridge     ${bridgeUrl}`,
    `  Home       ${state.home}`,
    `  Project    ${state.project}`,
    `  Agents     ${state.agents.map(({ name, transport }) => `${name} (${transport})`).join(', ') || 'none'}`,
    `  Apps       ${apps.join(', ') || 'none'}`,
    `  Approvals  ${state.waitingApprovals} waiting`,
    ...(state.notices ?? []).map(({ problem, remedy }) => `  Notice     ${problem} ${remedy}`),
    ...(state.problems ?? []).map((problem) => `  Problem    ${problem}`),
  ];
  console.log(printable(lines.join('\n')));
}

export async function stop(): Promise<void> {
  const home = openHome();
  const host = readHostFile(home);
  if (!host || !(await isHostLockHeld(home))) {
    console.log('Sightline is not running.');
    return;
  }
  await clientOf(host).stop();
  const deadline = Date.now() + STOP_TIMEOUT_MS;
  while (await isHostLockHeld(home)) {
    await sleep(25);
    if (Date.now() > deadline) {
      throw new ToolError('TIMEOUT', 'Sightline has not stopped yet.', `Its process is ${host.pid}.`);
    }
  }
  console.log('Sightline has stopped.');
}

function requireHost(): HostFile {
  const host = readHostFile(openHome());
  if (host) return host;
  throw new ToolError(
    'UNAVAILABLE',
    'Sightline is not running.',
    'Start it with "sightline" or "sightline serve".',
  );
}

function clientOf(host: HostFile, agent?: string): ApiClient {
  return new ApiClient(host, { agent, project: process.cwd() });
}

function parseArguments(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    const hint = `Quote them for your shell, as in '{"id": "x"}'.`;
    throw new ToolError('INVALID_ARGUMENT', `The arguments are not JSON: ${messageOf(error)}.`, hint);
  }
}

function printJson(value: unknown): void {
  console.log(JSON.stringify(value, null, process.stdout.isTTY ? 2 : undefined));
}
