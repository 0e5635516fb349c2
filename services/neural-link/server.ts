import type { Result } from '../catalog/operations.ts';
import type { HostContext } from '../host/context.ts';
import { VERSION } from '../host/package.ts';
import type { Call, ToolServer } from '../pipeline/call.ts';
import { chooseSession, findSession } from './choose-session.ts';

const HOST_SIDE = ['healthcheck', 'manage_connection'];

export function createNeuralLink({ bridge, agents }: HostContext): ToolServer<'neural-link'> {
  const forward =
    <Tool extends 'get_instance_properties' | 'call_method'>(method: Tool) =>
    ({ sessionId, ...params }: { sessionId?: string }, call: Call) =>
      chooseSession(bridge.sessions, sessionId, call).request(method, params, call) as Promise<
        Result<'neural-link', Tool>
      >;

  return {
    name: 'neural-link',
    locate: (tool, args, caller) =>
      HOST_SIDE.includes(tool) ? undefined : findSession(bridge.sessions, args.sessionId, caller)?.place,
    tools: {
      healthcheck: (_, { agent }) => ({
        status: bridge.listening ? 'healthy' : 'unhealthy',
        timestamp: new Date().toISOString(),
        bridge: { connected: bridge.listening, agentId: agent.name, port: bridge.port },
        sessions: bridge.sessions
          .list()
          .map(({ id, connectedAt, appName }) => ({ id, connectedAt, activeApps: [appName] })),
        windows: bridge.sessions
          .list()
          .flatMap(({ windows }) => [...windows.values()])
          .map(({ windowId, appName, outerRect }) => ({ id: windowId, appName, ...outerRect })),
        agents: agents.list().flatMap(({ name, connections }) => (connections > 0 ? [name] : [])),
        version: VERSION,
        uptime: Math.round(process.uptime()),
      }),
      async manage_connection({ action }) {
        const wanted = action === 'start';
        const state = wanted ? `listening on ${bridge.url}` : 'stopped';
        if (bridge.listening === wanted) return { message: `The bridge is already ${state}.` };
        await (wanted ? bridge.start() : bridge.stop());
        return { message: `The bridge is now ${state}.` };
      },
      get_instance_properties: forward('get_instance_properties'),
      call_method: forward('call_method'),
    },
  };
}
