import { encode } from 'gpt-tokenizer';
import { transform } from 'sucrase';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { connectHttp, type TestAgent } from '../../testing/mcp-client.ts';

let host: Awaited<ReturnType<typeof startAttendedHost>>;
let agent: TestAgent;

beforeAll(async () => {
  host = await startAttendedHost();
  agent = await connectHttp(host, { set: 'code' });
});
afterAll(() => host.close());

const describeTools = (query?: string): Promise<string> => agent.call('describe_tools', { query });
const namesIn = (text: string) => [...text.matchAll(/^tools\.(\w+)\(/gm)].map(([, name]) => name);

test('the code profile lists in 700 tokens, and reaches every tool', async () => {
  expect(encode(JSON.stringify((await agent.client.listTools()).tools)).length).toBeLessThanOrEqual(700);

  const all = [...resolveToolSet('all').keys()];
  const index = await describeTools();
  expect((await agent.call('run_script', { code: 'return Object.keys(tools)' })).result).toEqual(all);
  for (const name of all.filter((name) => name !== 'run_script')) {
    expect(index).toContain(name);
    const text = await describeTools(name);
    expect(namesIn(text)[0]).toBe(name);
    expect(
      () => transform(text.replace(/^tools\./gm, 'declare function '), { transforms: ['typescript'] }),
      name,
    ).not.toThrow();
  }
});

test.each([
  ['comment on an issue', 'manage_issue_comment'],
  ['read the records of a store', 'inspect_store'],
  ['screenshots', 'take_screenshot'],
  ['queryDocuments', 'query_documents'],
  ['save a memory', 'add_memory'],
])('"%s" finds %s', async (query, name) => {
  expect(namesIn(await describeTools(query))).toContain(name);
});

test("a service's methods are given as the tools that they call", async () => {
  const text = await describeTools('GH_IssueService');
  expect(text).toContain('GH_IssueService.createIssue = tools.create_issue');
  expect(text).toContain('GH_IssueService.addLabels = (issue_number, labels) => tools.manage_issue_labels(');
  expect(text).toContain('tools.create_issue(args: {title: string, body?: string');
});

test('what does not fit is named, and no match gives the index', async () => {
  expect(await describeTools('neural-link')).toMatch(/Ask by name for: .*patch_code/);
  expect(await describeTools('zzz')).toMatch(/^No tool matches[^]*create_issue/);
});
