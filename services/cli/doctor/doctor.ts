import { openHome } from '../../base/home.ts';
import { printable } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { checkClients } from './client-checks.ts';
import { connectionChecks, reachHost } from './connection-checks.ts';
import type { Check, Finding } from './finding.ts';
import { serverChecks } from './server-checks.ts';

const TIMEOUT_MS = 60_000;
const MARKS = { ok: 'ok  ', note: 'note', failed: 'FAIL' };

export async function doctor(): Promise<void> {
  const home = openHome();
  const reached = await reachHost(home).catch((error: unknown) => report('Host', failure(error)));
  if (reached) {
    report('Host', reached.finding);
    const checks = { ...connectionChecks(home, reached.host), ...serverChecks(reached.host) };
    for (const [name, check] of Object.entries(checks)) await run(name, check);
  }
  for (const [name, check] of Object.entries(checkClients(home))) await run(name, check);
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
