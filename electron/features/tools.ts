import { findTool, resolveToolSet } from '../../services/core/catalog/tool-sets.ts';
import type { Host } from '../../services/host/host.ts';
import type { WindowContext } from '../ipc/feature.ts';

/** Calls a tool through the pipeline as the person, and gives its whole result. */
export async function callAsPerson(
  host: Host,
  set: string,
  tool: string,
  args: unknown,
  project = host.settings.current.project,
): Promise<unknown> {
  const reply = await host.pipeline.call({
    tool: findTool(resolveToolSet(set), tool),
    args,
    caller: { agent: host.agents.person, project },
    audience: 'program',
    patient: true,
  });
  return reply.value;
}

export function toolsFeature({ host }: WindowContext) {
  return {
    methods: {
      call: (server: string, tool: string, args: unknown, project?: string) =>
        callAsPerson(host, server === 'host' ? 'all' : server, tool, args, project),
    },
  };
}
