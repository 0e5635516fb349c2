import type { AppCopy } from '../../e2e/apps/proving/bugs/app-copy.ts';
import { type Bug, fixOf } from '../../e2e/apps/proving/bugs/bug.ts';
import { probeCall, stepsCall } from '../../e2e/apps/proving/bugs/calls.ts';
import { type Evidence, evidenceIn } from '../../e2e/apps/proving/bugs/evidence.ts';
import { leaveApp, openStartPage, waitUntil } from '../../e2e/apps/proving/bugs/start-page.ts';
import type { Contestant } from '../browser/contestant.ts';
import { exchange, type Exchange, type Solver } from './solver.ts';
import { shortestRoute } from './source-route.ts';

/** The calls from a complaint to a checked fix. */
export interface Session {
  inBrowser: Exchange[];
  inFiles: Exchange[];
  /** What the browser's replies held of the cause, before any file was read. */
  evidence: Evidence;
}

async function start(browser: Contestant, app: AppCopy, bug: Bug): Promise<void> {
  await leaveApp(browser, app);
  await app.plant(bug);
  await openStartPage(browser, app, bug);
}

export async function replay(solver: Solver, app: AppCopy, bug: Bug): Promise<Session> {
  const { browser } = solver;
  await start(browser, app, bug);
  const diagnosis = await solver.diagnose(bug);
  const replies = diagnosis.map(({ reply }) => reply);
  const evidence = evidenceIn(replies.at(-1) ?? '', bug, app.read(bug.patch.file));
  const route = shortestRoute(bug, app, replies);

  if (bug.style) {
    const { css, property } = bug.style;
    await app.edit(fixOf(bug));
    const value = `getComputedStyle(document.querySelector('${css}')).getPropertyValue('${property}')`;
    await waitUntil(browser, `${value} !== '${bug.wrong}'`);
  } else {
    await leaveApp(browser, app);
    await app.edit(fixOf(bug));
    await openStartPage(browser, app, bug);
  }
  const edit = { tool: 'edit', args: fixOf(bug), reply: `Edited ${bug.patch.file}.` };
  return { inBrowser: [...diagnosis, ...(await solver.check(bug))], inFiles: [...route, edit], evidence };
}

/** The bug's probe, if it has one in a file that the session has read. */
export async function probe(
  browser: Contestant,
  app: AppCopy,
  bug: Bug,
  { inFiles }: Session,
): Promise<(Exchange & { evidence: Evidence }) | undefined> {
  const isKnown = inFiles.some(
    ({ tool, reply }) => tool === 'read' && bug.probe && reply.includes(bug.probe.line),
  );
  if (!isKnown) return undefined;
  await start(browser, app, bug);
  const call = probeCall(bug, app.read);
  if (!call) return undefined;
  const probed = await exchange(browser, call);
  return { ...probed, evidence: bug.wrongValue?.test(probed.reply) ? 'value' : 'none' };
}

/** The time of the step that shows the symptom, on a fresh page. */
export async function timeLastStep(
  browser: Contestant,
  app: AppCopy,
  bug: Bug,
  trace: 'none' | 'first' | 'later',
): Promise<number> {
  await start(browser, app, bug);
  const firstTimed = bug.isHurried ? 0 : bug.steps.findLastIndex((step) => step.do !== 'navigate_page');
  const timed = bug.isHurried ? bug.steps : bug.steps.slice(firstTimed, firstTimed + 1);
  if (firstTimed > 0) await exchange(browser, stepsCall({ steps: bug.steps.slice(0, firstTimed) }));
  // The first trace of a document attaches the debugger.
  if (trace === 'later') await browser.call('press_key', { key: 'Shift', trace: true });
  const startedAt = performance.now();
  await exchange(browser, stepsCall({ ...bug, steps: timed }, { trace: trace !== 'none' }));
  return performance.now() - startedAt;
}
