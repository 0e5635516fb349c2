import type { HostFile } from '../../services/base/host-file.ts';
import type { Input, Result, ToolName } from '../../services/core/catalog/operations.ts';
import { ApiClient } from '../../services/remote/api-client.ts';

type Server = 'knowledge-base';

export type Knowledge = ReturnType<typeof knowledgeOf>;

/** Calls the real tools over HTTP, as an agent that works in `project`. */
export function knowledgeOf({ address }: { address: HostFile }, project: string) {
  const api = new ApiClient(address, { agent: 'bench', project });
  return <Tool extends ToolName<Server>>(tool: Tool, args: Input<Server, Tool>) =>
    api.call('knowledge-base', tool, args) as Promise<Result<Server, Tool>>;
}
