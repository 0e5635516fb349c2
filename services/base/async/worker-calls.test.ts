import { afterAll, expect, test } from 'vitest';
import { WorkerCalls } from './worker-calls.ts';

const parser = new WorkerCalls<any>('free-names.worker.js');
afterAll(() => parser.close());

test('calls made at once get their own results and failures', async () => {
  const outcomes = await Promise.allSettled(
    ['a + b', '(', 'c'].map((code) => parser.call('freeNames', code)),
  );
  expect(outcomes).toMatchObject([
    { value: ['a', 'b'] },
    { reason: { name: 'ToolError', code: 'INTERNAL', message: expect.stringContaining('Unexpected token') } },
    { value: ['c'] },
  ]);
});

test('closing fails the calls under way, and the next call starts a new worker', async () => {
  const failed = expect(parser.call('freeNames', 'a')).rejects.toMatchObject({ code: 'UNAVAILABLE' });
  await parser.close();
  await failed;
  expect(await parser.call('freeNames', 'b')).toEqual(['b']);
});

test('a worker that cannot start fails its call with the cause', async () => {
  await expect(new WorkerCalls<any>('missing.worker.js').call('any')).rejects.toThrow('Cannot find module');
});
