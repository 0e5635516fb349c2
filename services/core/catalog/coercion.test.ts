import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connect } from '../../remote/sdk/index.ts';
import { postApi } from '../../testing/api.ts';
import { serve } from '../../testing/host.ts';
import { connectHttp, connectShim } from '../../testing/mcp-client.ts';
import { connectApp } from '../../testing/scripted-app.ts';
import { SERVERS } from './tool-sets.ts';
import { validateArguments } from './validation.ts';

const TOOLS = SERVERS.flatMap(({ tools }) => tools);
const toolNamed = (name) => TOOLS.find((tool) => tool.name === name);
const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));
const takesText = (schema) =>
  (schema.anyOf ?? [schema]).some(({ type }) => [undefined, 'string'].includes(type));

/** A valid value with every argument given. Each text in it could be mistaken for JSON. */
function sampleOf(schema) {
  if (schema.anyOf) return sampleOf(schema.anyOf[0]);
  if (schema.enum) return schema.enum[0];
  if (schema.type === 'object')
    return schema.additionalProperties === false || schema.properties
      ? mapValues(schema.properties ?? {}, sampleOf)
      : { a: '1' };
  if (schema.type === 'array')
    return Array.from({ length: schema.minItems ?? 1 }, () => sampleOf(schema.items));
  if (schema.type === 'boolean') return true;
  return takesText(schema) ? '12' : (schema.default ?? schema.minimum ?? 1);
}

/** Sends the values at one depth as JSON text. */
function encodedAt(depth, schema, value) {
  if (takesText(schema)) return value;
  if (depth === 0) return JSON.stringify(value);
  if (schema.items) return value.map((item) => encodedAt(depth - 1, schema.items, item));
  if (!schema.properties) return value;
  return mapValues(value, (member, name) => encodedAt(depth - 1, schema.properties[name], member));
}

/** Puts `unused` in place of each optional argument at one depth that cannot itself be null. */
function unusedAt(depth, schema, value, unused) {
  if (schema.items) return value.map((item) => unusedAt(depth, schema.items, item, unused));
  if (!schema.properties) return value;
  return mapValues(value, (member, name) => {
    const inner = schema.properties[name];
    if (depth > 1) return unusedAt(depth - 1, inner, member, unused);
    return schema.required?.includes(name) || !(inner.type ?? inner.anyOf) ? member : unused;
  });
}

test('every tool takes JSON text, and null for an unused argument, at every depth', () => {
  for (const tool of TOOLS) {
    const sample = sampleOf(tool.input);
    const valid = (args) => validateArguments(tool, JSON.parse(JSON.stringify(args))).args;
    expect(valid(sample), tool.name).toMatchObject(sample);
    for (const depth of [1, 2, 3, 4]) {
      expect(valid(encodedAt(depth, tool.input, sample)), tool.name).toEqual(valid(sample));
      expect(valid(unusedAt(depth, tool.input, sample, null)), tool.name).toEqual(
        valid(unusedAt(depth, tool.input, sample, undefined)),
      );
    }
  }
});

test.each([
  ['fill', { target: { css: 'input' }, value: '["a"]' }],
  ['fill', { target: { name: 'null' }, value: 'true' }],
  ['get_record', { recordId: '7' }],
  ['set_instance_properties', { id: '1', properties: { a: '{"b":1}', c: null } }],
  ['call_method', { id: '1', method: 'save', args: ['2', null] }],
  ['emulate', { mocks: [{ url: '/a', body: null }] }],
])('where %s allows text or null, it stays: %j', (name, args) => {
  expect(validateArguments(toolNamed(name), args).args).toMatchObject(args);
});

test.each([
  [{ target: null }, '"target": expected object, received null.'],
  [{ target: 'Save' }, '"target": expected object, received string.'],
  [{ target: '[1]' }, '"target": expected object, received string.'],
  [{ target: {}, limit: '' }, '"limit": expected number, received string.'],
  [{ target: {}, limit: 'true' }, '"limit": expected number, received string.'],
  [{ target: '{"label":"Save"}' }, 'Unknown argument "target.label".'],
  [{ target: {}, limt: null }, 'Unknown argument "limt".'],
  [{ target: `{"css":${'['.repeat(300)}${']'.repeat(300)}}` }, 'The arguments nest deeper than 256 levels.'],
])('what leaves a doubt is refused: %#', (args, message) => {
  expect(() => validateArguments(toolNamed('find_elements'), args)).toThrow(message);
});

describe('every way in', () => {
  const args = { id: '7', properties: '["id"]', sessionId: null };
  const result = { properties: { id: '7' } };
  let host;
  beforeAll(async () => {
    host = await serve();
    await connectApp(host);
  });
  afterAll(() => host.close());

  test.each([connectHttp, connectShim])('MCP and its scripts: %o', async (connectAgent) => {
    const agent = await connectAgent(host);
    for (const maxTokens of ['500', null])
      expect(await agent.call('get_instance_properties', { ...args, maxTokens })).toMatchObject(result);
    const code = `return tools.get_instance_properties(${JSON.stringify(args)})`;
    expect(await agent.call('run_script', { code, timeoutMs: '20000' })).toMatchObject({ result });
    await agent.close();
  });

  test('/api and the SDK', async () => {
    expect((await postApi(host, 'neural-link/get_instance_properties', args)).body).toMatchObject(result);
    expect(await connect({ home: host.home }).tools.get_instance_properties(args)).toMatchObject(result);
  });
});
