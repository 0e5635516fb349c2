import { serveCopy } from '../apps/proving/bugs/app-copy.ts';
import { fixOf } from '../apps/proving/bugs/bug.ts';
import { checkCall, diagnosisCalls } from '../apps/proving/bugs/calls.ts';
import { evidenceIn, showsCure } from '../apps/proving/bugs/evidence.ts';
import { BUGS } from '../apps/proving/bugs/index.ts';
import { leaveApp, openStartPage } from '../apps/proving/bugs/start-page.ts';
import { expect, read, test } from './fixtures.ts';

/** One bug for each kind of finding, with the words of the reply that give it away. The benchmark has all bugs. */
const FINDINGS = {
  react: {
    'stale-closure': 'This useCallback was called, and its dependencies lack selectedIds',
    'wrong-key': 'QuoteRow was mounted anew, because its key changed',
    'stale-cache': 'No query matches it. The cache has:',
    'mutated-state':
      '"path":"notifications.digest","before":false,"after":true,"note":"It was changed in place',
  },
  vue: {
    'swallowed-error': '"caughtAt":"src/composables/useInvoiceActions.js',
    'missing-await': '"path":"items","before":"[4 items]","after":"[5 items]","at":"src/stores/expenses.js',
  },
};

for (const name of ['react', 'vue'] as const) {
  test(`one call shows the cause of a bug in the ${name} app, and one more its cure`, async ({
    agent,
    open,
  }) => {
    test.slow();
    const app = await serveCopy(name);
    const browser = { open, evaluate: async (source) => String(await read(agent, source)) };
    const reply = async ({ tool, args }) => JSON.stringify(await agent.call(tool, args));
    try {
      for (const [bugName, finding] of Object.entries(FINDINGS[name])) {
        const bug = BUGS.find((known) => known.name === bugName);
        await leaveApp(browser, app);
        await app.plant(bug);
        await openStartPage(browser, app, bug);
        const diagnosis = await reply(diagnosisCalls(bug)[0]);
        expect(diagnosis).toContain(finding);
        expect(evidenceIn(diagnosis, bug, app.read(bug.patch.file)), diagnosis).not.toBe('none');
        expect(showsCure(diagnosis, bug), diagnosis).toBe(false);

        await leaveApp(browser, app);
        await app.edit(fixOf(bug));
        await openStartPage(browser, app, bug);
        const check = await reply(checkCall(bug));
        expect(showsCure(check, bug), check).toBe(true);
      }
    } finally {
      await agent.call('close_page');
      await app.close();
    }
  });
}
