import { resolveToolSet } from '../../services/core/catalog/tool-sets.ts';
import { connect } from '../../services/remote/sdk/connect.ts';
import { postApi } from '../../services/testing/api.ts';
import { expect, test } from './fixtures.ts';

/** Each way in which a reply says that something was left out. */
const CUT = /… \d+ more|\d+ more:|\d+ (items|keys): |"(more|childCount|truncated|omitted)":/;

test('a program gets whole values from every tool that reads a page, or an error', async ({
  host,
  agent,
  open,
}) => {
  test.slow();
  const app = await open('whole');
  const { sessionId } = app;
  await expect.poll(() => app.find('Holder')).toBeDefined();
  const id = await app.idOf('Holder');
  const api = async (tool, args = {}) => (await postApi(host, `all/${tool}`, { sessionId, ...args })).body;

  await test.step('every read in the specs', async () => {
    const values = {
      ...{ id, componentId: id, componentIds: [id], className: 'Holder', selector: { className: 'Holder' } },
      ...{ properties: ['state'], variables: ['color'], storeId: 'useBig', providerId: 'useBig' },
    };
    const [{ capabilities }] = (await agent.call('get_worker_topology', { maxTokens: 100_000 })).filter(
      (session) => session.sessionId === sessionId,
    );
    const reads = [...resolveToolSet('neural-link').values()]
      .map(([tool]) => tool)
      .filter(({ name, effect }) => effect === 'read' && capabilities.includes(name));
    expect(reads.length).toBeGreaterThan(12);
    for (const { name, input } of reads) {
      const reply = await api(
        name,
        Object.fromEntries((input.required ?? []).map((key) => [key, values[key]])),
      );
      expect(reply.error, name).toBeUndefined();
      expect(CUT.exec(JSON.stringify(reply))?.[0], name).toBeUndefined();
    }
  });

  await test.step('to the last item, key, character and level', async () => {
    const { data } = await api('inspect_state_provider', { providerId: 'useBig' });
    expect([data.list.length, Object.keys(data.wide).length, data.text.length]).toEqual([
      6000, 25_000, 50_000,
    ]);
    expect(JSON.stringify(data.deep)).toContain('"bottom"');
    expect((await api('call_method', { id, method: 'props.onRead' })).result.deep).toEqual(data.deep);
    const { components } = await api('query_component', {
      selector: { className: 'Row' },
      returnProperties: ['key'],
    });
    expect(components).toHaveLength(1200);
    expect(JSON.stringify(await api('get_component_tree'))).toContain('is shown, number 1199');
  });

  await test.step('a store of 100,000 rows, in a script and in the SDK', async () => {
    const args = { sessionId, providerId: 'useOrders', path: 'rows' };
    const code = `const { data } = await tools.inspect_state_provider(${JSON.stringify(args)});
      return data.filter((row) => row.paid).length`;
    expect((await agent.call('run_script', { code, timeoutMs: 600_000 }, { timeout: 600_000 })).result).toBe(
      50_000,
    );
    expect((await connect({ home: host.home }).tools.inspect_state_provider(args)).data.length).toBe(100_000);
  });

  await test.step('an error past the limits, where a model gets a part', async () => {
    for (const path of ['deep', 'texts']) {
      expect((await api('inspect_state_provider', { providerId: 'useEndless', path })).code).toBe(
        'TOO_LARGE',
      );
      expect(JSON.stringify(await app.store('useEndless', path))).toMatch(CUT);
    }
    expect(
      (await api('inspect_state_provider', { providerId: 'useEndless', path: 'texts.0:2' })).data,
    ).toHaveLength(2);
  });
});
