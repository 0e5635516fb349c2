import { runPlaywright } from '../../../../services/testing/exported-test.ts';
import type { TestAgent } from '../../../../services/testing/mcp-client.ts';
import { ACCOUNT } from '../journeys.ts';
import type { AppCopy } from './app-copy.ts';
import { type Bug, fixOf } from './bug.ts';
import { checkCall, diagnosisCalls, stepsCall } from './calls.ts';
import { leaveApp, READY } from './start-page.ts';

export interface ExportedTest {
  code: string;
  environment: string[];
}

/** Reproduces a bug in a new tab, fixes it and checks the fix, as an agent would. Gives its span. */
export async function fixInTab(agent: TestAgent, app: AppCopy, bug: Bug): Promise<{ since: number }> {
  const since: number = (await agent.call('get_activity', { limit: 1 })).entries[0]?.seq ?? 0;
  const browser = {
    open: (url: string) => agent.call('navigate_page', { url }),
    evaluate: (expression: string) => agent.call('evaluate', { expression }),
  };
  const start = async (): Promise<void> => {
    await leaveApp(browser, app);
    await browser.open(new URL(bug.path, app.url).href);
    await agent.call('wait_for', { target: { css: READY[bug.app] }, timeoutMs: 40_000 });
  };
  await app.plant(bug);
  await agent.call('open_page', { url: `${app.url}api/session` });
  await start();
  for (const { tool, args } of diagnosisCalls(bug)) await agent.call(tool, args);
  // A change to the top level of a Vue script cannot be patched into a tab.
  if ((await agent.raw('patch_code', fixOf(bug))).isError) {
    await app.edit(fixOf(bug));
    await agent.call('check_app', { files: [bug.patch.file] });
  }
  if (!bug.style) await start();
  const { tool, args } = bug.style ? checkCall(bug) : stepsCall(bug);
  await agent.call(tool, args);
  return { since };
}

/** Runs a test with Playwright itself on the app as it is on disk, and gives what it printed. */
export function runExported({ code, environment }: ExportedTest): Promise<string> {
  return runPlaywright(code, Object.fromEntries(environment.map((name) => [name, ACCOUNT.password])));
}
