import { afterAll, beforeAll, expect, test } from 'vitest';
import { ToolError } from '../../base/tool-error.ts';
import { postApi } from '../../testing/api.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { storedText } from '../../testing/disk.ts';
import { connectHttp } from '../../testing/mcp-client.ts';
import { SERVERS } from '../catalog/tool-sets.ts';

// No value here has a digit. Such a value could be learned as a secret in one place, and then be
// masked in others for that reason alone.
const TEXT = [
  '/a?user[api_key]=leakedquery',
  'lower_secret=leakedenv',
  'SPACED_SECRET = leakedspaced',
  'POSTGRES_PASSWORD: leakedyaml',
  "const db = { password: 'leakedsource' };",
  '--b\r\nContent-Disposition: form-data; name="client_secret"\r\n\r\nleakedpart\r\n--b--',
].join('\n');
const VALUE = { token: { access: 'leakedobject' }, apiKeys: ['leakedlist'], note: TEXT };

/** Arguments with a secret in every place that takes free text or a free value. */
function leaking(schema) {
  const { type, properties, items, minItems = 1, minimum = 1, anyOf } = schema;
  if (schema.enum ?? anyOf) return schema.enum?.[0] ?? leaking(anyOf[0]);
  if (properties ?? schema.additionalProperties === false)
    return Object.fromEntries(Object.entries(properties ?? {}).map(([name, its]) => [name, leaking(its)]));
  if (type === 'array') return Array.from({ length: minItems || 1 }, () => leaking(items ?? {}));
  return { integer: minimum, number: minimum, boolean: true, string: TEXT }[type] ?? VALUE;
}

const TOOLS = SERVERS.flatMap(({ tools }) => tools);
let host, agent, outcome;
const shownInWindow = [];

beforeAll(async () => {
  host = await startAttendedHost({ allow: ['code', 'external', 'destroy'] });
  for (const server of Object.values(host.servers)) {
    server.locate = () => undefined;
    for (const name of Object.keys(server.tools)) server.tools[name] = (args) => outcome(args);
  }
  for (const event of ['started', 'finished']) host.journal.on(event, (call) => shownInWindow.push(call));
  agent = await connectHttp(host, { name: 'ada' });
});
afterAll(async () => {
  await agent.close();
  await host.close();
});

test.each([
  ['a result', (args) => ({ args, ...VALUE })],
  ['a failure', () => Promise.reject(new ToolError('APP_ERROR', TEXT, JSON.stringify(VALUE)))],
  ['a crash', () => Promise.reject(new Error(TEXT))],
])('no operation lets a secret out through its arguments or %s', async (_, handler) => {
  const reached = new Set();
  for (const { server, name, input } of TOOLS) {
    outcome = (args) => (reached.add(`${server} ${name}`), handler(args));
    const args = leaking(input);
    const required = Object.fromEntries((input.required ?? []).map((key) => [key, args[key]]));
    const replies = [
      await agent.raw(name, args),
      await agent.raw(name, { ...args, unknown: VALUE }),
      await postApi(host, `${server}/${name}`, required),
    ];
    expect(JSON.stringify(replies), name).not.toContain('leaked');
  }
  // Only an argument with a pattern or a short limit turns the sample away.
  expect(reached.size).toBeGreaterThan(0.9 * TOOLS.length);

  // Reading the journal writes what is still waiting.
  for await (const { entry } of host.journal.readBackwards()) if (entry) break;
  expect(JSON.stringify(shownInWindow)).not.toContain('leaked');
  expect(storedText(host.home)).toContain('lower_secret=[masked:');
  expect(storedText(host.home)).not.toContain('leaked');
});
