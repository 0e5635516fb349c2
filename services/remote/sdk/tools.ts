import { ToolError } from '../../base/tool-error.ts';
import type { Input, Result, ServerName, ToolName } from '../../core/catalog/operations.ts';
import { resolveToolSet } from '../../core/catalog/tool-sets.ts';
import type { InputOperations } from '../../core/generated/operations.ts';

/** How calls reach the host: over HTTP from the SDK, and by message from a sandbox. */
export interface Channel {
  ready: () => Promise<void>;
  call: (set: string, tool: string, args: unknown) => Promise<unknown>;
}

export type Method<In, Out> =
  Partial<In> extends In ? (args?: In) => Promise<Out> : (args: In) => Promise<Out>;

export type ToolsOf<Server extends ServerName> = {
  [Tool in ToolName<Server> & keyof InputOperations[Server]]: Method<
    Input<Server, Tool>,
    Result<Server, Tool>
  >;
};

/**
 * When several servers share a tool name, one call runs them all, and the first server's result
 * gives the type.
 */
export type AllTools = ToolsOf<'neural-link'> &
  ToolsOf<'browser'> &
  ToolsOf<'knowledge-base'> &
  ToolsOf<'memory-core'> &
  ToolsOf<'github-workflow'> &
  ToolsOf<'host'>;

type ToolsBySet = { [Server in ServerName]: ToolsOf<Server> } & { all: AllTools };

/** One function for each tool, named after it. */
export function toolsOf<Set extends keyof ToolsBySet>({ call }: Channel, set: Set): ToolsBySet[Set] {
  const methods = [...resolveToolSet(set).keys()].map((name) => {
    const method = (args: unknown = {}) => call(set, name, args);
    return [name, Object.defineProperty(method, 'name', { value: name })];
  });
  return Object.fromEntries(methods) as ToolsBySet[Set];
}

export function healthService<Health extends { status: string }>(
  ready: Channel['ready'],
  healthcheck: () => Promise<Health>,
) {
  return {
    ready,
    healthcheck,
    ensureHealthy: async (): Promise<void> => {
      const health = await healthcheck();
      if (health.status !== 'unhealthy') return;
      throw new ToolError(
        'UNAVAILABLE',
        `The service is unhealthy: ${JSON.stringify(health)}`,
        'Remove the cause that it names.',
      );
    },
    /**
     * This does nothing, as Sightline caches no health. It exists because scripts for Neo.mjs call
     * it before a check.
     */
    clearCache: (): void => undefined,
  };
}
