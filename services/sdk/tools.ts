import type { Input, Result, ServerName, ToolName } from '../catalog/operations.ts';
import { SERVERS } from '../catalog/tool-sets.ts';
import type { InputOperations } from '../generated/operations.ts';

/** How calls reach the host: over HTTP from the SDK, and by message from a sandbox. */
export interface Channel {
  ready: () => Promise<void>;
  call: (server: string, tool: string, args: unknown) => Promise<unknown>;
}

export type Method<In, Out> = object extends In ? (args?: In) => Promise<Out> : (args: In) => Promise<Out>;

export type ToolsOf<Server extends ServerName> = {
  [Tool in ToolName<Server> & keyof InputOperations[Server]]: Method<
    Input<Server, Tool>,
    Result<Server, Tool>
  >;
};

/** One function for each of a server's tools, named after it. */
export function toolsOf<Server extends ServerName>({ call }: Channel, server: Server): ToolsOf<Server> {
  const tools = SERVERS.find(({ name }) => name === server)?.tools ?? [];
  const methods = tools.map(({ name }) => {
    const method = (args: unknown = {}) => call(server, name, args);
    return [name, Object.defineProperty(method, 'name', { value: name })];
  });
  return Object.fromEntries(methods) as ToolsOf<Server>;
}
