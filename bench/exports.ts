// Planted bugs, from a checked fix to a test: whether it fails on the broken app and passes on the fixed one.
// --only NAME,… picks bugs, --verify also asks verify_test, and --code prints each test.
import { parseArgs } from 'node:util';
import { serveCopy } from '../e2e/apps/proving/bugs/app-copy.ts';
import { fixOf } from '../e2e/apps/proving/bugs/bug.ts';
import { type ExportedTest, fixInTab, runExported } from '../e2e/apps/proving/bugs/exported-tests.ts';
import { BUGS } from '../e2e/apps/proving/bugs/index.ts';
import { serve, tempHome } from '../services/testing/host.ts';
import { connectHttp } from '../services/testing/mcp-client.ts';
import type { Row } from './support/row.ts';

export async function run(args: string[]): Promise<Row[]> {
  const options = {
    only: { type: 'string' },
    verify: { type: 'boolean' },
    code: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, strict: false, options });
  const bugs = BUGS.filter(
    ({ name }) => typeof values.only !== 'string' || values.only.split(',').includes(name),
  );
  const host = await serve({ home: tempHome({ allow: ['code'], allowHotPatching: true }) });
  const counts = { right: 0, verified: 0 };
  try {
    for (const name of new Set(bugs.map(({ app }) => app))) {
      const app = await serveCopy(name);
      const agent = await connectHttp(host, { name, project: app.root });
      try {
        for (const bug of bugs.filter((each) => each.app === name)) {
          const span = await fixInTab(agent, app, bug);
          const test = (await agent.call('export_test', span)) as ExportedTest;
          const verdict =
            values.verify &&
            ((await agent.call('verify_test', span, { timeout: 180_000 })) as { verified: boolean });
          await agent.call('close_page');
          await app.plant(bug);
          const broken = await runExported(test);
          await app.edit(fixOf(bug));
          const fixed = await runExported(test);
          const isRight = /\b1 failed/.test(broken) && /\b1 passed/.test(fixed);
          counts.right += Number(isRight);
          counts.verified += Number(Boolean(verdict && verdict.verified));
          const causeIn = (printed: string): string => /Error: .*/.exec(printed)?.[0] ?? 'passes';
          console.log(
            `${bug.name}: ${isRight ? 'right' : 'wrong'}. Broken: ${causeIn(broken)} Fixed: ${causeIn(fixed)}`,
          );
          if (verdict) console.log(JSON.stringify(verdict));
          if (values.code) console.log(test.code.slice(0, test.code.indexOf('\n});')));
        }
      } finally {
        await agent.close();
        await app.close();
      }
    }
  } finally {
    await host.close();
  }
  const row = (figure: string, count: number): Row => ({
    figure,
    measured: `${count} of ${bugs.length}`,
    target: 'at least 90%',
    met: count >= 0.9 * bugs.length,
  });
  return [
    row('Exported tests that fail on the bug and pass on its fix', counts.right),
    ...(values.verify ? [row('Tests that verify_test confirms', counts.verified)] : []),
  ];
}
