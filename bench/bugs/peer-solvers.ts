import type { Bug, BugStep } from '../../e2e/apps/proving/bugs/bug.ts';
import { waitUntil } from '../../e2e/apps/proving/bugs/start-page.ts';
import type { Contestant } from '../browser/contestant.ts';
import { agentBrowser, devtools, playwright } from '../browser/peers.ts';
import { callOf, readScreen, readStyle, takeSteps, watchErrors } from './in-page.ts';
import { assertShown, exchange, type Exchange, type Solver } from './solver.ts';

/** Takes the steps, and then returns the value of `look`, an expression for the page that may use `errors`. */
type Script = (browser: Contestant, steps: BugStep[], look: string) => Promise<Exchange[]>;

const SHORTEST_REPLIES = ['--timeout-settle', '0', '--snapshot-mode', 'none', '--codegen', 'none'];

export const PEER_SOLVERS: Record<string, () => Promise<Solver>> = {
  playwright: async () => solver(await playwright('@playwright/mcp', SHORTEST_REPLIES), runCode),
  devtools: async () => solver(await devtools(), evaluateScript),
  'agent-browser': async () => solver(await agentBrowser(), evalOrBatch),
};

function solver(browser: Contestant, script: Script): Solver {
  const run = async (steps: BugStep[], look: string, expected: string): Promise<Exchange[]> => {
    const exchanges = await script(browser, steps, look);
    return assertShown(exchanges.at(-1)?.reply.includes(expected) ?? false, `"${expected}"`, exchanges);
  };
  const styleOf = ({ css, property }: NonNullable<Bug['style']>) =>
    `await ${callOf(readStyle, css, property)}`;
  return {
    browser,
    diagnose({ steps, style, wrong }) {
      const look = style ? styleOf(style) : `[await ${callOf(readScreen, wrong)}, ...errors]`;
      return run(steps, `(${look}).join(' ')`, wrong);
    },
    // By now the agent knows the wording, so it asks only for the words that tell whether the fix works.
    check({ steps, style, right }) {
      if (style) return run([], `(${styleOf(style)})[0]`, right);
      const words = JSON.stringify(right);
      return run(steps, `(await ${callOf(readScreen, right)}).includes(${words}) && ${words}`, right);
    },
  };
}

const inPage = (steps: BugStep[], look: string): string =>
  `async () => { const errors = ${callOf(watchErrors)}; await ${callOf(takeSteps, steps)}; return ${look}; }`;

const reloads = (steps: BugStep[]): boolean => steps.at(-1)?.do === 'navigate_page';

async function runCode(browser: Contestant, steps: BugStep[], look: string): Promise<Exchange[]> {
  const lines = steps.map((step) => {
    if (step.do === 'navigate_page') return 'await page.reload();';
    const locator = `page.locator(${JSON.stringify(step.css)})`;
    if (step.do === 'fill') return `await ${locator}.fill(${JSON.stringify(step.value)});`;
    const typing = step.do === 'type_text' ? ` await page.keyboard.type(${JSON.stringify(step.text)});` : '';
    return `await ${locator}.click();${typing}`;
  });
  const code = `async (page) => {
    await page.evaluate(() => { window.seenErrors = ${callOf(watchErrors)}; });
    ${lines.join('\n')}
    return page.evaluate(async () => { const errors = window.seenErrors ?? []; return ${look}; });
  }`;
  return [await exchange(browser, { tool: 'browser_run_code_unsafe', args: { code } })];
}

/** A script ends with its page, so a reload takes a second call. */
async function evaluateScript(browser: Contestant, steps: BugStep[], look: string): Promise<Exchange[]> {
  const evaluate = (source: string) =>
    exchange(browser, {
      tool: 'evaluate_script',
      args: { pageId: 1, function: source, waitForStableDom: false },
    });
  if (!reloads(steps)) return [await evaluate(inPage(steps, look))];
  const first = await evaluate(inPage(steps, 'window.isOldPage = true'));
  // This wait stands for the time in which the agent thinks. A call that the reload interrupts is tried again.
  const evaluateOrRetry = (source: string) => browser.evaluate(source).catch(() => '');
  await waitUntil({ ...browser, evaluate: evaluateOrRetry }, '!window.isOldPage');
  return [first, await evaluate(inPage([], look))];
}

async function evalOrBatch(browser: Contestant, steps: BugStep[], look: string): Promise<Exchange[]> {
  if (!reloads(steps)) {
    return [
      await exchange(browser, { tool: 'agent_browser_eval', args: { script: `(${inPage(steps, look)})()` } }),
    ];
  }
  const commands = [
    ['eval', `(${inPage(steps.slice(0, -1), '1')})()`],
    ['reload'],
    ['eval', `(${inPage([], look)})()`],
  ];
  return [await exchange(browser, { tool: 'agent_browser_batch', args: { commands } })];
}
