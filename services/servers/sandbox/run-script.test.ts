import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp, type TestAgent, textOf } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';

let host: Awaited<ReturnType<typeof startAttendedHost>>;
let agent: TestAgent;
let other: TestAgent;

beforeAll(async () => {
  host = await startAttendedHost({ approvalHoldMs: 200 });
  await connectApp(host);
  agent = await connectHttp(host, { name: 'author', set: 'code' });
  other = await connectHttp(host, { name: 'other' });
});
afterAll(() => host.close());

const run = (code: string, more = {}) => agent.call('run_script', { code, ...more });
const fail = (code: string, more = {}) => agent.fail('run_script', { code, ...more });
const read = (id: string) => `tools.get_instance_properties({ id: ${id}, properties: ['id'] })`;
const held = `tools.call_method({ id: 'a', method: 'echo', args: ['done'] })`;

/** Follows "pending" to the end, as an agent would. */
async function outcomeOf(reply: any) {
  while (reply.status === 'pending') {
    const { content } = await agent.raw('wait_for_approval', { approvalId: reply.approvalId });
    reply = JSON.parse((content[0] as any).text);
  }
  return reply;
}

describe('a script', () => {
  test('may be TypeScript, and gives its result and logs', async () => {
    const reply = await run(`
      enum Size { Small = 1, Large }
      const sizes: Array<Size> = [Size.Small, Size.Large];
      console.log('sizes', sizes, undefined);
      console.warn(new Error('careful'));
      await sleep(1);
      return { set: new Set(sizes), map: new Map([['big', 2n ** 64n]]), text: 'a\\0é😀\\ud800' }; // done`);
    expect(reply).toEqual({
      result: { set: [1, 2], map: { big: '18446744073709551616' }, text: 'a\0é😀\ud800' },
      logs: ['sizes [1,2] undefined', '[warn] Error: careful'],
    });
    expect(await run('')).toEqual({ result: null, logs: [] });
  });

  test('has nothing of Node, nor of the script before it', async () => {
    await run('globalThis.left = 1; Array.prototype.map = null');
    const names = ['process', 'require', 'fetch', 'setTimeout', 'WebAssembly', 'std', 'os', 'left'];
    const { result } = await run(
      `return ${JSON.stringify(names)}.map((name) => tools.healthcheck.constructor('return typeof ' + name)())`,
    );
    expect(result).toEqual(names.map(() => 'undefined'));
    for (const code of [`await import('node:fs')`, `import fs from 'node:fs'`, `require('fs')`]) {
      expect((await fail(code)).hint, code).toContain('and nothing else');
    }
  });

  test('calls tools outside its set, in parallel, nested in the journal as its agent', async () => {
    const { result } = await run(`
      const replies = await Promise.all(Array.from({ length: 100 }, (_, n) => ${read('`n${n}`')}));
      return replies.map(({ properties }) => properties.id)`);
    expect(result).toEqual(Array.from({ length: 100 }, (_, n) => `n${n}`));

    const { entries } = await other.call('get_activity', { agent: 'author', limit: 2 });
    expect(entries).toMatchObject([
      { tool: 'get_instance_properties', parentId: entries[1].id },
      { tool: 'run_script' },
    ]);
  });

  test('keeps the text of memories out of the journal, as a direct call does', async () => {
    await run(`await tools.add_memory({ prompt: '', thought: '', response: 'the vault is in Zanzibar' })`);
    const { entries } = await other.call('get_activity', { agent: 'author', limit: 2 });
    expect(entries.map(({ tool }: any) => tool)).toEqual(['add_memory', 'run_script']);
    for (const { id } of entries)
      expect(JSON.stringify(await other.call('get_activity', { callId: id }))).not.toContain('Zanzibar');
  });

  test('gets whole values, while its own reply is bounded', async () => {
    const long = `(await ${read("'x '.repeat(50_000)")}).properties.id`;
    expect((await run(`return ${long}.length`)).result).toBe(100_000);
    expect((await run(`return ${long}`)).truncated).toContain('Cut from');
  });

  test("can catch a tool's failure, and call the SDK's services", async () => {
    const { result } = await run(`
      await NeuralLink_HealthService.ready();
      const { code, hint } = await ${read('7')}.catch((error) => error);
      return [code, hint, (await NeuralLink_HealthService.healthcheck()).status]`);
    expect(result).toEqual(['INVALID_ARGUMENT', expect.stringContaining('id: string'), 'healthy']);
  });

  test('is told of a call that it did not await, which ends with it', async () => {
    const running = run(`${held}; await ${held.replace('done', 'last')}`);
    await expect.poll(() => host.approvals.list()).toHaveLength(2);
    const last = host.approvals.list().find((request) => JSON.stringify(request.arguments).includes('last'));
    host.approvals.decide(last.id, { approved: true });
    const { logs } = await outcomeOf(await running);
    expect(logs).toEqual([expect.stringContaining('ended before call_method did')]);
    await expect.poll(() => host.approvals.list()).toEqual([]);
  });
});

describe('an error', () => {
  test('of a call that nothing awaited is logged', async () => {
    const { logs } = await run(`
      ${read('7')};
      const later = ${read('8')};
      await ${read("'a'")};
      await later.catch(() => {});`);
    expect(logs).toEqual([expect.stringContaining('get_instance_properties failed, and was not awaited')]);
  });

  test.each([
    ['type A = {\n  a: 1;\n};\r\nnull.x;', 'SCRIPT_ERROR', /TypeError.*\n {2}at line 4: null.x;/],
    ['1;\nconst = 2;', 'SCRIPT_ERROR', /SyntaxError.*\n {2}at line 2/],
    ['let a;\nlet a;', 'SCRIPT_ERROR', /SyntaxError.*\n {2}at line 2/],
    ['if (1) {', 'SCRIPT_ERROR', /SyntaxError.*\n {2}at line 1/],
    [
      `await sleep(1);\n\nawait ${read('7')};`,
      'INVALID_ARGUMENT',
      /get_instance_properties: "id".*\n {2}at line 3/,
    ],
    ['\nawait tools.nope()', 'UNKNOWN_TOOL', /no tool "nope".*\n {2}at line 2/],
    ['await NeuralLink_HealthService.nope()', 'UNKNOWN_TOOL', /NeuralLink_HealthService.nope/],
    [`await tools.run_script({ code: '' })`, 'UNSUPPORTED', /cannot start another/],
    ['throw { why: 1 }', 'SCRIPT_ERROR', /threw {"why":1}/],
    [`throw Object.assign(new Error('x'), { code: 'DENIED' })`, 'SCRIPT_ERROR', /Error: x/],
    ['const a = {}; a.a = a; return a', 'SCRIPT_ERROR', /circular/],
    ['\nconst f = () => f() + 1; f()', 'SCRIPT_ERROR', /stack overflow\n {2}at line 2/],
    ['await new Promise(() => {})', 'SCRIPT_ERROR', /never settle/],
    [`return 'x'.repeat(9e6)`, 'TOO_LARGE', /result is over/],
    ['let a = []; for (let n = 0; n < 300; n++) a = [a]; return a', 'TOO_LARGE', /nests deeper/],
  ])('in %j is %s', async (code, expected, message) => {
    expect(await fail(code)).toMatchObject({ code: expected, error: expect.stringMatching(message) });
  });

  test('says what the script had done', async () => {
    const { hint } = await fail(`await ${read("'a'")}; console.log('halfway'); throw new Error('no')`);
    expect(hint).toMatch(/1 call had succeeded[^]*halfway/);
  });
});

describe('limits', () => {
  test.each([
    'for (;;) try { for (;;); } catch {}',
    'for (;;) await null',
    'await sleep(1e12)',
    `/(a+)+$/.test('a'.repeat(64) + '!')`,
    'const a = Array.from({ length: 1e5 }, Math.random); for (;;) a.toSorted()',
  ])('end %j on time', async (code) => {
    expect(await fail(code, { timeoutMs: 150 })).toMatchObject({ code: 'TIMEOUT' });
  });

  test.each([
    'const all = []; for (;;) all.push(new Uint8Array(1e6))',
    `const all = []; for (;;) try { all.push({ text: 'x'.repeat(1e4) + all.length }) } catch {}`,
    'new ArrayBuffer(2 ** 30)',
  ])('end %j for its memory', async (code) => {
    expect((await fail(code, { timeoutMs: 600_000 })).error).toContain('ran out of memory');
  });

  test('let other agents go on beside an endless loop, which its caller can cancel', async () => {
    const cancel = new AbortController();
    const args = { code: 'for (;;);', timeoutMs: 600_000 };
    const endless = agent.call('run_script', args, { signal: cancel.signal }).catch(() => 'cancelled');
    await expect.poll(() => host.journal.running()).toHaveLength(1);
    expect((await other.call('run_script', { code: `return ${read("'b'")}` })).result.properties.id).toBe(
      'b',
    );
    cancel.abort();
    expect(await endless).toBe('cancelled');
    await expect.poll(() => host.journal.running()).toEqual([]);
  });

  test('cut a flood of logs, and say so', async () => {
    const { logs } = await run('for (let n = 0; n < 5000; n++) console.log(n)', { maxTokens: 50_000 });
    expect(logs).toHaveLength(1001);
    expect(logs.at(-1)).toContain('4000 more lines');
  });
});

describe('approval', () => {
  test('stops the clock, and the script goes on afterwards', async () => {
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
    onTestFinished(() => void vi.useRealTimers());
    const pending = await run(`const { result } = await ${held}; return result + '!'`, { timeoutMs: 60_000 });
    expect(pending.status).toBe('pending');
    vi.advanceTimersByTime(120_000);
    host.approvals.decide(pending.approvalId, { approved: true });
    expect(await outcomeOf(pending)).toEqual({ result: 'done!', logs: [] });
  });

  test('that is denied fails the script at that line', async () => {
    const pending = await run(`\nawait ${held}`);
    host.approvals.decide(pending.approvalId, { approved: false, reason: 'not now' });
    expect(await outcomeOf(pending)).toMatchObject({
      code: 'DENIED',
      error: expect.stringMatching(/not now\n.*line 2/),
    });
  });

  test('gives no free time to a loop beside it', async () => {
    // The time may be up before or after the reply would say "pending".
    const first = await agent.raw('run_script', { code: `${held};\nfor (;;);`, timeoutMs: 500 });
    expect(await outcomeOf(JSON.parse(textOf(first)))).toMatchObject({ code: 'TIMEOUT' });
    await expect.poll(() => host.approvals.list()).toEqual([]);
  });
});

test('the threads of many scripts can start at once', { timeout: 300_000 }, async () => {
  const numbers = Array.from({ length: 12 }, (_, number) => number);
  // A script that grows its memory takes its thread with it, so each round starts them all anew.
  const start = (number) => run(`new Uint8Array(20e6); return ${number}`);
  for (let round = 0; round < 4; round++) {
    const replies = await Promise.all(numbers.map((number) => sleep(number * 25).then(() => start(number))));
    expect(replies.map(({ result }) => result)).toEqual(numbers);
  }
});
