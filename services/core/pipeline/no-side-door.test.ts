import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { sampleOf } from '../../testing/sample-arguments.ts';
import { EFFECTS } from '../catalog/spec.ts';
import { SERVERS } from '../catalog/tool-sets.ts';

/** One valid call for each operation, and for each value that its effect depends on. */
const CALLS = SERVERS.flatMap(({ tools }) => tools).flatMap(({ server, name, effect, input }) =>
  typeof effect === 'string'
    ? [{ server, name, effect, args: sampleOf(input) }]
    : Object.entries(effect.values).map(([value, its]) => ({
        server,
        name,
        effect: its,
        args: { ...sampleOf(input), [effect.argument]: value },
      })),
);

let host, shim, http;
let reached = [];
beforeAll(async () => {
  host = await startAttendedHost();
  for (const { tools } of Object.values(host.servers)) {
    for (const [name, handler] of Object.entries(tools)) {
      const run = (args, call) => (
        reached.push(name),
        name === 'run_script' ? (handler.run ?? handler)(args, call) : {}
      );
      tools[name] = { preview: () => void reached.push(name), run };
    }
  }
  [shim, http] = await Promise.all([connectShim(host, { name: 'ada' }), connectHttp(host, { name: 'ada' })]);
});
afterAll(async () => {
  await Promise.all([shim.close(), http.close()]);
  await host.close();
});

describe.each(EFFECTS)('with %s denied', (denied) => {
  const calls = CALLS.filter(({ effect }) => effect === denied);
  const deny = () => host.policy.setRule({ effect: denied, verdict: 'deny' });
  afterAll(() => host.policy.resetToPreset());

  test('no handler runs through the shim, HTTP or /api', async () => {
    deny();
    reached = [];
    for (const { server, name, args } of calls) {
      const replies = [
        await shim.fail(name, args),
        await http.fail(name, args),
        (await postApi(host, `${server}/${name}`, args)).body,
      ];
      expect(
        replies.map(({ code }) => code),
        name,
      ).toEqual(['DENIED', 'DENIED', 'DENIED']);
    }
    expect(reached).toEqual([]);
  });

  test('no handler runs from a script', async () => {
    // The script's own effect may be the denied one, so it is denied only once the script has started.
    host.policy.resetToPreset();
    const inner = calls.filter(({ name }) => name !== 'run_script' && name !== 'wait_for_approval');
    const code = `
      const codes = new Set();
      for (const { name, args } of ${JSON.stringify(inner)}) codes.add(await tools[name](args).catch((error) => error.code));
      return [...codes];`;
    host.journal.once('started', () => queueMicrotask(deny));
    reached = [];
    expect((await http.call('run_script', { code })).result).toEqual(['DENIED']);
    expect(reached).toEqual(['run_script']);
  });
});
