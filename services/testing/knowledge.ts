import { afterAll, beforeAll } from 'vitest';
import { serve } from './host.ts';
import { connectHttp, type TestAgent } from './mcp-client.ts';
import { type Files, tempProject } from './project.ts';

export async function knowledgeAgent(host: Parameters<typeof connectHttp>[0], project: string) {
  const agent = await connectHttp(host, { set: 'knowledge-base', project });
  const search = async (query: string, args: object = {}) =>
    (await agent.call('query_documents', { query, ...args })).results;
  return {
    ...agent,
    project,
    search,
    sync: () => agent.call('manage_knowledge_base', { action: 'sync' }),
    sourcesOf: async (query: string, args?: object) =>
      (await search(query, args)).map(({ source }) => source),
    async indexedFiles(): Promise<string[]> {
      const { documents } = await agent.call('list_documents', { limit: 1000, maxTokens: 100_000 });
      return [...new Set<string>(documents.map(({ metadata }) => metadata.source))];
    },
  };
}

/** One host for a test file. Gives the way to get an agent in a folder, or in a new project of these files. */
export function sharedKnowledgeHost(options: () => Parameters<typeof serve>[0] = () => ({})) {
  let host: Awaited<ReturnType<typeof serve>>;
  const agents: TestAgent[] = [];
  beforeAll(async () => {
    host = await serve({ flags: ['--allow', 'destroy'], ...options() });
  });
  afterAll(async () => {
    await Promise.all(agents.map((agent) => agent.close()));
    await host.close();
  });
  return async (files: Files | string) => {
    const agent = await knowledgeAgent(host, typeof files === 'string' ? files : tempProject(files));
    agents.push(agent);
    return agent;
  };
}
