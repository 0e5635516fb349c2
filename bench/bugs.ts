// Planted bugs, from a user's complaint to a checked fix: calls and reply tokens against the peers.
// --only NAME,… picks bugs, --tools sightline,playwright,devtools,agent-browser picks tools, --parts calls,time
// picks figures, and --replies prints every call with its reply.
import { parseArgs } from 'node:util';
import { type AppCopy, serveCopy } from '../e2e/apps/proving/bugs/app-copy.ts';
import type { Bug } from '../e2e/apps/proving/bugs/bug.ts';
import { BUGS } from '../e2e/apps/proving/bugs/index.ts';
import { installPeers } from './browser/peers.ts';
import { costRows, evidenceRows, type Outcome, printOutcomes, timeRows, type Times } from './bugs/figures.ts';
import { PEER_SOLVERS } from './bugs/peer-solvers.ts';
import { probe, replay, timeLastStep } from './bugs/session.ts';
import { sightlineSolver } from './bugs/sightline-solver.ts';
import type { Solver } from './bugs/solver.ts';
import type { Row } from './support/row.ts';

const SOLVERS: Record<string, (project: string) => Promise<Solver>> = {
  sightline: sightlineSolver,
  ...PEER_SOLVERS,
};

export async function run(args: string[]): Promise<Row[]> {
  const options = {
    only: { type: 'string' },
    tools: { type: 'string' },
    parts: { type: 'string' },
    replies: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, strict: false, options });
  const names = chosen(
    values.only,
    BUGS.map(({ name }) => name),
  );
  const tools = chosen(values.tools, Object.keys(SOLVERS));
  const parts = chosen(values.parts, ['calls', 'time']);
  if (tools.some((tool) => tool in PEER_SOLVERS)) installPeers();

  const outcomes: Outcome[] = [];
  const times: Times[] = [];
  for (const name of ['react', 'vue'] as const) {
    const bugs = BUGS.filter((bug) => bug.app === name && names.includes(bug.name));
    if (bugs.length === 0) continue;
    const app = await serveCopy(name);
    try {
      for (const tool of parts.includes('calls') ? tools : []) {
        await withSolver(tool, app, async (solver) => {
          for (const bug of bugs)
            outcomes.push(await outcomeOf(tool, solver, app, bug, Boolean(values.replies)));
        });
      }
      if (parts.includes('time') && tools.includes('sightline')) {
        await withSolver('sightline', app, async ({ browser }) => {
          for (const bug of bugs) {
            // The first trace of a run starts a worker, and the first load compiles the app.
            const time = (trace: Parameters<typeof timeLastStep>[3]) =>
              timeLastStep(browser, app, bug, trace);
            if (bug === bugs[0]) await time('first');
            times.push({ plain: await time('none'), first: await time('first'), later: await time('later') });
          }
        });
      }
    } finally {
      await app.close();
    }
  }
  printOutcomes(outcomes);
  return [...evidenceRows(outcomes), ...costRows(outcomes), ...timeRows(times)];
}

function chosen(flag: string | boolean | undefined, known: string[]): string[] {
  const names = typeof flag === 'string' ? flag.split(',') : known;
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) throw new Error(`There is no "${unknown}". Choose from ${known.join(', ')}.`);
  return names;
}

async function withSolver(
  tool: string,
  app: AppCopy,
  work: (solver: Solver) => Promise<void>,
): Promise<void> {
  const solver = await SOLVERS[tool]?.(app.root);
  if (solver) await work(solver).finally(() => solver.browser.close());
}

async function outcomeOf(
  tool: string,
  solver: Solver,
  app: AppCopy,
  bug: Bug,
  prints: boolean,
): Promise<Outcome> {
  try {
    const session = await replay(solver, app, bug);
    const needsProbe = tool === 'sightline' && session.evidence === 'none';
    const probed = needsProbe ? await probe(solver.browser, app, bug, session) : undefined;
    if (prints) {
      console.log(`\n${bug.name}, ${tool}`);
      for (const call of [...session.inBrowser, ...(probed ? [probed] : [])])
        console.log(`${call.tool}: ${call.reply}`);
      for (const call of session.inFiles.slice(0, -1)) console.log(call.tool, JSON.stringify(call.args));
    }
    return { tool, bug: bug.name, session, isProbeEvidence: probed?.evidence === 'value' };
  } catch (error) {
    console.error(`${bug.name}, ${tool}: ${String(error)}`);
    return { tool, bug: bug.name, isProbeEvidence: false };
  }
}
