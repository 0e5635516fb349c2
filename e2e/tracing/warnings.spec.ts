import { serveApp } from '../support/vite-app.ts';
import { at, button, expect, test } from './fixtures.ts';

const place = (text) => at('main.jsx', text, 'mistakes');

let app;
test.beforeAll(async () => (app = await serveApp('mistakes')));
test.afterAll(() => app.close());

const traceOf = async (agent, tool, args) => (await agent.call(tool, { ...args, trace: true })).trace;

test('names a hook that kept an old value, and a component that lost the focus', async ({ agent, open }) => {
  await open(app.url);
  expect((await traceOf(agent, 'click', button('More'))).warnings).toEqual([
    {
      message: expect.stringMatching(/useMemo did not run again.* lack quantity,/),
      at: place('quantity * 4'),
    },
  ]);
  expect((await traceOf(agent, 'press_key', { key: 'F2' })).warnings).toEqual([
    {
      message: expect.stringMatching(/useEffect did not run again.* lack presses,/),
      at: place('[setPresses])'),
    },
  ]);
  const typing = { target: { role: 'textbox', name: 'Nickname' }, text: 'a' };
  expect((await traceOf(agent, 'type_text', typing)).warnings).toEqual([
    { message: expect.stringMatching(/^Field was mounted anew and lost the focus/), at: place('<Field />') },
  ]);
});

test('shows state that was changed in place', async ({ agent, open }) => {
  await open(app.url);
  expect((await traceOf(agent, 'click', button('Tag'))).writes).toMatchObject([
    { path: 'state.tags', at: place('setTags(tags)'), note: expect.stringContaining('same object') },
    { in: 'Tags', path: 'state.tags.1', after: 'sale', note: expect.stringContaining('in place') },
  ]);
});

test('shows a value that was changed back, and claims no change for a write that was replaced', async ({
  agent,
  open,
}) => {
  await open(app.url);
  const { writes } = await traceOf(agent, 'press_key', { key: 'F4' });
  expect(writes.map(({ before, after }) => [before, after])).toEqual([
    [false, true],
    [true, false],
  ]);

  const { trace, dom } = await agent.call('click', { ...button('Postpone'), trace: true });
  expect(trace.writes).toEqual([
    {
      in: 'Queue',
      path: 'state.jobs',
      note: expect.stringContaining('unknown'),
      at: place('(current) => current'),
    },
    {
      in: 'Queue',
      path: 'state.jobs',
      before: '[4 items]',
      after: '[4 items, reordered]',
      at: place('jobs.slice(1)'),
    },
  ]);
  expect(dom.moved).toEqual(['"Roast" from place 1 to 4 in region "Queue"']);
});

test('sound code gets no warning, and what it sends is shown without its secrets', async ({
  agent,
  open,
}) => {
  await open(app.url);
  const { warnings, writes } = await traceOf(agent, 'click', button('Next round'));
  expect(warnings).toBeUndefined();
  expect(writes).toContainEqual({
    in: 'request',
    action: 'POST /rounds',
    after: { user: 'ada', password: expect.stringContaining('masked') },
    at: place("fetch('/rounds'"),
  });
});
