import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { HostFile } from '../base/host-file.ts';
import { tempFolder } from './host.ts';
import { connectHttp } from './mcp-client.ts';

let agents = 0;

/** An agent of the memory core, by default in a project of its own. */
export async function connectMemory(host: { address: HostFile }, project = tempFolder()) {
  const agent = await connectHttp(host, { set: 'memory-core', project, name: `agent-${++agents}` });
  const whole = (name: string, args: object = {}) => agent.call(name, { ...args, maxTokens: 1_000_000 });
  return {
    ...agent,
    project,
    whole,
    remember: (response: string, sessionId = 's', more = {}) =>
      agent.call('add_memory', { prompt: '', thought: '', response, sessionId, ...more }),
    async search(query: string, more = {}): Promise<string[]> {
      return (await agent.call('query_raw_memories', { query, ...more })).results.map(
        ({ response }: any) => response,
      );
    },
    async responses(sessionId = 's'): Promise<string[]> {
      const { memories } = await whole('get_session_memories', { sessionId, limit: 10_000 });
      return memories.map(({ response }: any) => response);
    },
    async untilEmbedded(): Promise<void> {
      for (; ; await sleep(50)) {
        const { pendingEmbeddings, problems = [] } = await agent.call('healthcheck');
        // A store that is still opening has not counted its backlog.
        if (pendingEmbeddings === 0 && !problems.includes('The store has not answered yet.')) return;
      }
    },
    /** Writes a backup into the project, and gives the arguments that import it. */
    backupOf(content: string | Buffer | object[], file = 'memory-backup-1.jsonl') {
      const lines = Array.isArray(content)
        ? content.map((record) => JSON.stringify(record)).join('\n')
        : content;
      writeFileSync(join(project, file), lines);
      return { action: 'import', file };
    },
  };
}

/** A line of a backup as Neo.mjs writes it. */
export function neoMemory(id: string, response: string, metadata = {}) {
  return {
    id,
    embedding: [0.1, -0.2, 0.3],
    metadata: {
      prompt: 'p',
      thought: 't',
      response,
      sessionId: 's',
      timestamp: 1_700_000_000_000,
      type: 'agent-interaction',
      ...metadata,
    },
    document: `User Prompt: p\nAgent Thought: t\nAgent Response: ${response}`,
  };
}

export function git(folder: string, ...args: string[]): void {
  const identity = [
    '-c',
    'user.name=Test',
    '-c',
    'user.email=test@example.com',
    '-c',
    'commit.gpgsign=false',
  ];
  execFileSync('git', [...identity, ...args], { cwd: folder, stdio: 'ignore' });
}
