import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { renderReference } from '../../../scripts/generate/reference.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { catalog } from '../generated/catalog.ts';
import { resolveToolSet, SERVERS } from './tool-sets.ts';
import { validatorOf } from './validation.ts';

let host;
beforeAll(async () => (host = await startAttendedHost()));
afterAll(() => host.close());

async function listing(set) {
  const agent = await connectHttp(host, { set });
  const { tools } = await agent.client.listTools();
  const instructions = agent.client.getInstructions();
  await agent.close();
  return {
    tools,
    instructions,
    names: tools.map(({ name }) => name),
    tokens: countTokens(JSON.stringify(tools)),
  };
}

function* schemasIn(schema, path) {
  yield [path, schema];
  for (const [name, member] of Object.entries(schema.properties ?? {}))
    yield* schemasIn(member, `${path}.${name}`);
  for (const part of [schema.items ?? [], schema.anyOf ?? []].flat()) yield* schemasIn(part, `${path}[]`);
}

test('each operation has a handler and a validator, and each handler an operation', () => {
  for (const { name, tools } of SERVERS) {
    expect(Object.keys(host.servers[name].tools).sort()).toEqual(tools.map((tool) => tool.name).sort());
    for (const tool of tools) expect(validatorOf(tool).safeParse({ unheardOf: 1 }).success).toBe(false);
  }
});

test('an effect that depends on an argument is given for each of its values', () => {
  for (const { effect, input } of SERVERS.flatMap(({ tools }) => tools)) {
    if (typeof effect === 'string') continue;
    expect(Object.keys(effect.values).sort()).toEqual(input.properties[effect.argument].enum.toSorted());
  }
});

test('operations that share a name share their arguments and effect', () => {
  const shapeOf = ({ effect, input }) => ({ effect, arguments: Object.keys(input.properties ?? {}) });
  for (const [first, ...others] of resolveToolSet('all').values()) {
    for (const other of others) expect(shapeOf(other)).toEqual(shapeOf(first));
  }
});

test('the default profile holds the main loop, in 40 tools and 6,000 tokens', async () => {
  const { names, tokens, instructions } = await listing('');
  expect(names.length).toBeLessThanOrEqual(40);
  expect(tokens).toBeLessThanOrEqual(6000);
  const loop = [
    'open_page',
    'find_elements',
    'query_component',
    'get_instance_properties',
    'click',
    'perform',
    'inspect_element',
    'manage_clock',
    'manage_storage',
    'patch_code',
    'save_patch',
    'check_app',
    'undo',
    'query_documents',
    'add_memory',
    'run_script',
  ];
  expect(names).toEqual(expect.arrayContaining(loop));
  expect(countTokens(instructions)).toBeLessThanOrEqual(500);

  const browserTools = SERVERS.find(({ name }) => name === 'browser').tools.map(({ name }) => name);
  const others = names.filter((name) => name === 'healthcheck' || !browserTools.includes(name));
  const collaborative = (await listing('collaborative')).names;
  expect(collaborative).toEqual(expect.arrayContaining([...others, 'simulate_event', 'get_selection']));
  expect(collaborative.filter((name) => browserTools.includes(name))).toEqual(['healthcheck']);
});

test('a tool that has left the default listing still answers on that set', async () => {
  expect((await listing('')).names).not.toContain('get_computed_styles');
  expect((await listing('neural-link')).names).toContain('get_computed_styles');
  const agent = await connectHttp(host, { set: 'autonomous' });
  expect((await agent.fail('get_computed_styles')).code).toBe('INVALID_ARGUMENT');
  await expect(agent.call('list_issues')).rejects.toThrow('in this set');
  await agent.close();
});

test('a tool that the set "all" has no room to list answers on it, and its own server lists it', async () => {
  expect((await listing('all')).names).not.toContain('get_mcp_tool_handbook');
  expect((await listing('neural-link')).names).toContain('get_mcp_tool_handbook');
  const agent = await connectHttp(host, { set: 'all' });
  expect(JSON.stringify(await agent.call('get_mcp_tool_handbook', { toolId: 'undo' }))).toContain('Undo');
  await agent.close();
});

test('the code profile lists in 700 tokens', async () => {
  const { names, tokens } = await listing('code');
  expect(names).toEqual(['healthcheck', 'wait_for_approval', 'run_script', 'describe_tools']);
  expect(tokens).toBeLessThanOrEqual(700);
});

test.each([
  'neural-link',
  'browser',
  'knowledge-base',
  'memory-core',
  'github-workflow',
  'knowledge-base,memory-core',
])('%s lists healthcheck and wait_for_approval, once', async (set) => {
  const { names } = await listing(set);
  expect(names.filter((name) => /^(healthcheck|wait_for_approval)$/.test(name))).toHaveLength(2);
});

test('one healthcheck covers every server, and one that is not set up does not spoil it', async () => {
  const agent = await connectHttp(host);
  const { status, bridge, servers } = await agent.call('healthcheck');
  await agent.close();
  expect({ status, bridge: bridge.connected }).toEqual({ status: 'healthy', bridge: true });
  expect(Object.keys(servers)).toEqual(['browser', 'knowledge-base', 'memory-core', 'github-workflow']);
  expect(servers['github-workflow']).toMatchObject({ status: 'unhealthy', configured: false });
});

test("every tool is within every client's limits", async () => {
  const { tools } = await listing('all');
  expect(tools.length).toBeLessThanOrEqual(128);
  for (const { name, description, inputSchema } of tools) {
    expect(`mcp__sightline__${name}`).toMatch(/^\w{1,60}$/);
    expect(description.length, name).toBeLessThanOrEqual(1024);
    expect(inputSchema.type, name).toBe('object');
    expect(
      Object.keys(inputSchema).filter((key) => /Of$/.test(key)),
      name,
    ).toEqual([]);
    for (const key of Object.keys(inputSchema.properties)) expect(key).toMatch(/^[\w.-]{1,64}$/);
    for (const [path, schema] of schemasIn(inputSchema, name)) {
      expect(Array.isArray(schema.type) || '$ref' in schema, path).toBe(false);
      if (schema.type === 'array') expect(schema.items, path).toBeDefined();
    }
  }
});

test('the tool reference is current (npm run generate -- --reference)', () => {
  expect(readFileSync('docs/tools.md', 'utf8')).toBe(renderReference(catalog));
});
