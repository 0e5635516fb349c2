import { checkCall, diagnosisCalls } from '../../e2e/apps/proving/bugs/calls.ts';
import { showsCure } from '../../e2e/apps/proving/bugs/evidence.ts';
import { startSightline } from '../browser/sightline.ts';
import { callOf, readScreen } from './in-page.ts';
import { assertShown, exchange, type Exchange, type Solver } from './solver.ts';

export async function sightlineSolver(project: string): Promise<Solver> {
  const browser = await startSightline('headless', [], project);
  return {
    browser,
    async diagnose(bug) {
      const exchanges: Exchange[] = [];
      for (const call of diagnosisCalls(bug)) exchanges.push(await exchange(browser, call));
      const reply = exchanges.at(-1)?.reply ?? '';
      // A reply tells what changed, and some symptoms are that nothing did. So the screen is read too, uncounted.
      const screen = bug.style ? reply : await browser.evaluate(`() => ${callOf(readScreen, bug.wrong)}`);
      return assertShown(screen.includes(bug.wrong) && !showsCure(reply, bug), 'the symptom', exchanges);
    },
    async check(bug) {
      const checked = await exchange(browser, checkCall(bug));
      return assertShown(showsCure(checked.reply, bug), 'the cure', [checked]);
    },
  };
}
