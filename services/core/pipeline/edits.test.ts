import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ToolError } from '../../base/tool-error.ts';
import { ApiClient } from '../../remote/api-client.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { stageGitHub } from '../../testing/github-host.ts';
import { connectHttp, textOf } from '../../testing/mcp-client.ts';
import { sampleOf } from '../../testing/sample-arguments.ts';
import { effectOf } from '../catalog/effects.ts';
import { SERVERS } from '../catalog/tool-sets.ts';
import { validateArguments } from '../catalog/validation.ts';

const [AGENTS, PERSONS] = ['text of the agent', 'text of the person'];

function takes(tool, args): boolean {
  try {
    return Boolean(validateArguments(tool, args));
  } catch {
    return false;
  }
}

/** Any operation with an argument of free text can offer it for editing, so each of them is tried. */
const EDITABLE = SERVERS.flatMap(({ tools }) => tools).flatMap((tool) => {
  const argsWith = (name: string) => ({ ...sampleOf(tool.input), [name]: AGENTS });
  const argument = Object.keys(tool.input.properties ?? {}).find((name) => takes(tool, argsWith(name)));
  const isChange = argument && effectOf(tool, argsWith(argument)) !== 'read' && tool.name !== 'run_script';
  return isChange ? [{ tool, argument, args: argsWith(argument) }] : [];
});

describe('an edit', () => {
  let host, agent;
  let ran: string[];
  let outcome: () => unknown;
  let subject = 'the target';

  beforeAll(async () => {
    const rules = ['interact', 'write'].map((effect) => ({ effect, verdict: 'ask' }));
    host = await startAttendedHost({ policy: { rules } });
    for (const { tool, argument } of EDITABLE) {
      host.servers[tool.server].tools[tool.name] = {
        preview: (args) => ({ kind: 'text', subject, text: args[argument], editableArgument: argument }),
        run: (args) => (ran.push(args[argument]), outcome()),
      };
    }
    agent = await connectHttp(host, { name: 'ada' });
  });
  afterAll(async () => {
    await agent.close();
    await host.close();
  });

  const evaluate = (expression = AGENTS) => agent.raw('evaluate', { expression });
  const parsed = async (reply) => JSON.parse(textOf(await reply));
  const throwing = () => {
    throw new ToolError('APP_ERROR', 'It threw.', 'Correct it.');
  };
  async function approveEdited<Reply>(reply: Promise<Reply>, result: () => unknown, more = {}) {
    [ran, outcome] = [[], result];
    const { id } = await Promise.race([host.nextRequest(), reply]);
    host.approvals.decide(id, { approved: true, edited: PERSONS, ...more });
    return reply;
  }
  async function lastEntry() {
    for await (const { entry } of host.journal.readBackwards()) return entry;
  }

  test('runs, is told and is journaled on every operation, whether it succeeds or fails', async () => {
    expect(EDITABLE.length).toBeGreaterThan(30);
    for (const { tool, argument, args } of EDITABLE) {
      for (const result of [() => ({ done: true }), throwing]) {
        const client = new ApiClient(host.address, { agent: 'ada', project: host.home });
        const reply = await approveEdited(client.call(tool.server, tool.name, args), result).catch(
          (error) => error,
        );
        expect([ran, reply.editedByPerson], `${tool.name}: ${reply.message}`).toEqual([
          [PERSONS],
          { [argument]: PERSONS },
        ]);

        // No page vouches for a field here, so text that is typed stays masked.
        const entry = host.secrets.reveal(await lastEntry());
        expect(entry, tool.name).toMatchObject({ v: 1, decision: 'approved', editedArgument: argument });
        if (tool.private) expect(JSON.stringify(entry), tool.name).not.toContain(AGENTS);
        else
          expect([entry.originalArguments[argument], entry.arguments[argument]]).toEqual([AGENTS, PERSONS]);
      }
    }
  });

  test.each([
    ['text', 'plain'],
    ['a list', [1, 2]],
    ['null', null],
  ])('is told beside a result that is %s', async (_, result) => {
    const reply = await parsed(approveEdited(evaluate(), () => result));
    expect(reply).toEqual({ editedByPerson: { expression: PERSONS }, result });
  });

  test('is told in a reply that has to be cut, and in an error', async () => {
    const wide = Object.fromEntries(Array.from({ length: 5000 }, (_, index) => [`key${index}`, index]));
    expect(await parsed(approveEdited(evaluate(), () => wide))).toMatchObject({
      editedByPerson: { expression: PERSONS },
      truncated: expect.any(String),
    });
    expect(await parsed(approveEdited(evaluate(), throwing))).toEqual({
      error: 'It threw.',
      code: 'APP_ERROR',
      hint: 'The person edited your expression before approving, and editedByPerson has their version. Correct it.',
      editedByPerson: { expression: PERSONS },
    });
    const { entries } = await agent.call('get_activity', { tool: 'evaluate', limit: 1 });
    expect(entries).toMatchObject([{ editedArgument: 'expression', arguments: { expression: PERSONS } }]);
  });

  test.each([
    ['succeeds', () => ({})],
    ['fails', throwing],
  ])('is told by wait_for_approval when the call %s', async (_, result) => {
    host.settings.save(['approvalHoldMs'], 1);
    const { approvalId } = await parsed(evaluate());
    host.settings.save(['approvalHoldMs'], undefined);
    const reply = await parsed(approveEdited(agent.raw('wait_for_approval', { approvalId }), result));
    expect(reply.editedByPerson).toEqual({ expression: PERSONS });
  });

  test.each([
    ['drops the result', 'await CALL; return 1;', () => ({})],
    ['swallows the error', 'await CALL.catch(() => {}); return 1;', throwing],
    ['lets the error through', 'await CALL;', throwing],
    ['fails later', 'await CALL; throw new Error("later");', () => ({})],
  ])('is told by a script that %s', async (_, body, result) => {
    const code = body.replace('CALL', `tools.evaluate({ expression: '${AGENTS}' })`);
    const reply = await parsed(approveEdited(agent.raw('run_script', { code }), result));
    expect(reply.editedByPerson).toEqual({
      calls: [{ tool: 'evaluate', callId: expect.any(String), expression: PERSONS }],
    });
  });

  test('is on the error that a script catches', async () => {
    const code = `return tools.evaluate({ expression: '${AGENTS}' }).catch((error) => error.editedByPerson);`;
    const { result } = await approveEdited(agent.call('run_script', { code }), throwing);
    expect(result).toEqual({ expression: PERSONS });
  });

  test('keeps its secrets, and those of the original, out of the journal', async () => {
    const token = (letter: string) => `ghp_${letter.repeat(36)}`;
    await approveEdited(evaluate(token('a')), throwing, { edited: token('b') });
    expect(JSON.stringify(await lastEntry())).not.toContain('ghp_');
  });

  test('comes back with a request that is shown again, and then runs', async () => {
    const reply = evaluate('shown twice');
    const first = await host.nextRequest();
    subject = 'another target';
    [ran, outcome] = [[], () => ({})];
    host.approvals.decide(first.id, { approved: true, edited: PERSONS });
    const second = await host.nextRequest();
    expect(second).toMatchObject({ targetChanged: true, draft: PERSONS, preview: { text: 'shown twice' } });
    host.approvals.decide(second.id, { approved: true });
    await reply;
    expect([ran, (await lastEntry()).originalArguments]).toEqual([[PERSONS], { expression: 'shown twice' }]);
  });

  test('comes back with the retry of a request that ended, unless it was discarded', async () => {
    const drafts = [];
    for (const draft of [PERSONS, undefined, undefined]) {
      const cancel = new AbortController();
      const reply = agent.raw('evaluate', { expression: 'retried' }, { signal: cancel.signal });
      const request = await host.nextRequest();
      drafts.push(request.draft);
      host.approvals.saveDraft(request.id, draft);
      cancel.abort();
      await reply.catch(() => undefined);
      await expect.poll(() => host.approvals.list()).toEqual([]);
    }
    expect(drafts).toEqual([undefined, PERSONS, undefined]);
  });

  test('is not passed over by the approval of its whole script', async () => {
    const code =
      "await Promise.all(['one', 'two', 'three'].map((expression) => tools.evaluate({ expression })));";
    [ran, outcome] = [[], () => ({})];
    const reply = agent.call('run_script', { code });
    await expect.poll(() => host.approvals.list()).toHaveLength(3);
    const [one, two] = host.approvals.list();
    host.approvals.saveDraft(two.id, PERSONS);
    host.approvals.decide(one.id, { approved: true, span: 'script' });
    await expect.poll(() => ran).toEqual(['one', 'three']);
    host.approvals.decide(two.id, { approved: true });
    await reply;
    expect(ran).toEqual(['one', 'three', PERSONS]);
  });

  test('that is empty is refused, and the request waits on', async () => {
    const reply = evaluate('emptied');
    const { id } = await host.nextRequest();
    expect(() => host.approvals.decide(id, { approved: true, edited: ' ' })).toThrow('empty');
    expect(host.approvals.decide(id, { approved: false })).toBe(true);
    expect(await parsed(reply)).not.toHaveProperty('editedByPerson');
  });

  test("with a grant does not let the agent's own version run unasked", async () => {
    await approveEdited(evaluate('replaced'), () => ({}), { span: 'connection' });
    await evaluate('another');
    const retry = evaluate('replaced');
    host.approvals.decide((await host.nextRequest()).id, { approved: false });
    await retry;
    expect(ran).toEqual([PERSONS, 'another']);
  });
});

describe('the tools that publish or store a text', () => {
  const stage = stageGitHub({ policy: { preset: 'supervised' } });

  test("use the person's version", async () => {
    const { host, project, github } = stage;
    const agent = await connectHttp(host, { name: 'ada', project });
    async function approved(tool: string, args: object, edited?: string) {
      const reply = agent.call(tool, args);
      host.approvals.decide((await host.nextRequest()).id, { approved: true, edited });
      return reply;
    }
    async function edited(tool: string, args: object, argument = 'body') {
      const text = `${PERSONS} for ${tool}`;
      const reply = await approved(tool, { ...args, [argument]: AGENTS }, text);
      expect(reply.editedByPerson).toEqual({ [argument]: text });
      return reply;
    }
    const { issueNumber } = await edited('create_issue', { title: 'T' });
    await edited('manage_issue_comment', { action: 'create', issue_number: issueNumber });
    const { discussionNumber } = await edited('create_discussion', { title: 'T' });
    const comment = { action: 'create', discussion_number: discussionNumber };
    expect((await edited('manage_discussion_comment', comment)).url).toContain(PERSONS);
    expect([
      await github.api('GET', `/issues/${issueNumber}`),
      ...(await github.api('GET', `/issues/${issueNumber}/comments`)),
    ]).toMatchObject([
      { body: `${PERSONS} for create_issue` },
      { body: `${PERSONS} for manage_issue_comment` },
    ]);

    await approved('add_memory', { prompt: '', thought: '', response: 'Uses cents.', sessionId: 's' });
    await edited('summarize_sessions', { sessionId: 's' }, 'summary');
    const { summaries } = await agent.call('get_all_summaries');
    expect(summaries).toMatchObject([{ summary: `${PERSONS} for summarize_sessions` }]);
    await agent.close();
  });
});
