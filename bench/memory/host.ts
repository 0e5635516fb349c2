import { setTimeout as sleep } from 'node:timers/promises';
import type { Input, Result, ToolName } from '../../services/core/catalog/operations.ts';
import { serve, tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';

export type MemoryCall = <Tool extends ToolName<'memory-core'>>(
  tool: Tool,
  args: Input<'memory-core', Tool> & { maxTokens?: number },
) => Promise<Result<'memory-core', Tool>>;

interface Bench {
  home: string;
  /** An MCP client in a project of its own. */
  connect: (project?: string) => Promise<MemoryCall>;
}

export async function withHost<Value>(
  config: object,
  work: (bench: Bench) => Promise<Value>,
): Promise<Value> {
  const host = await serve({ config });
  const clients: { close(): Promise<void> }[] = [];
  try {
    return await work({
      home: host.home,
      async connect(project = tempFolder()) {
        const client = await connectHttp(host, { set: 'memory-core', project });
        clients.push(client);
        return (tool, args) => client.call(tool, args);
      },
    });
  } finally {
    await Promise.all(clients.map((client) => client.close()));
    await host.close();
  }
}

export async function untilEmbedded(call: MemoryCall): Promise<void> {
  for (;;) {
    const { pendingEmbeddings, problems } = await call('healthcheck', {});
    if (problems) throw new Error(problems.join('\n'));
    if (pendingEmbeddings === 0) return;
    await sleep(200);
  }
}
