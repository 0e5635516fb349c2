import { openHome } from '../../base/home.ts';
import { readHostFile } from '../../base/host-file.ts';
import { VERSION } from '../../base/package.ts';
import { printable } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { Settings } from '../../core/settings/settings.ts';
import { checkClients } from './client-checks.ts';
import { connectionChecks, describeHost, doctorClient } from './connection-checks.ts';
import { type Check, type Finding, note } from './finding.ts';
import { checkEnvironment, startChecks } from './machine-checks.ts';
import { serverChecks } from './server-checks.ts';

const TIMEOUT_MS = 60_000;
const MARKS = { ok: 'ok  ', note: 'note', failed: 'FAIL' };

export async function doctor(url?: string): Promise<void> {
  const home = openHome();
  await checkHost(home, url).catch((error: unknown) => report('Host', failure(error)));
  await runAll(checkClients(home));
}

async function checkHost(home: string, url?: string): Promise<void> {
  // A broken config.json is the likeliest reason that no host runs, and would stop the next one.
  const settings = new Settings(home, {});
  const host = readHostFile(home);
  if (!host) {
    const remedy = 'Start it with "sightline" or "sightline serve", and run this again to try the rest.';
    report('Host', { state: 'failed', text: 'Sightline is not running.', remedy });
    await runAll(startChecks(settings));
    return;
  }
  const client = doctorClient(host);
  const status = await client.status();
  report('Host', describeHost(status));
  for (const { problem, remedy } of status.notices ?? []) report('Start', note(problem, remedy));
  for (const problem of status.problems ?? []) report('Journal', { state: 'failed', text: problem });
  report('Environment', checkEnvironment(home, status));
  await runAll({ ...connectionChecks(home, host), ...serverChecks(host, url) });
  if (status.version === VERSION) await client.endChecks();
}

async function runAll(checks: Record<string, Check>): Promise<void> {
  for (const [name, check] of Object.entries(checks)) await run(name, check);
}

async function run(name: string, check: Check): Promise<void> {
  try {
    report(name, await check(AbortSignal.timeout(TIMEOUT_MS)));
  } catch (error) {
    report(name, failure(error));
  }
}

function failure(cause: unknown): Finding {
  const { message, hint } = ToolError.from(cause);
  return { state: 'failed', text: message, remedy: hint };
}

function report(name: string, { state, text, remedy }: Finding): undefined {
  console.log(
    printable(`${MARKS[state]}  ${name.padEnd(15)} ${text}${remedy ? `\n${' '.repeat(22)}${remedy}` : ''}`),
  );
  if (state === 'failed') process.exitCode = 1;
}
