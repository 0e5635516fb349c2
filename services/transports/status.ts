import type { AgentInfo } from '../agents/agent.ts';
import type { HostContext } from '../host/context.ts';
import { VERSION } from '../host/package.ts';

export interface HostStatus {
  pid: number;
  version: string;
  home: string;
  project: string;
  agents: AgentInfo[];
  apps: { sessionId: string; appName: string; framework: string }[];
  waitingApprovals: number;
}

export function statusOfHost({ home, settings, agents, bridge, approvals }: HostContext): HostStatus {
  return {
    pid: process.pid,
    version: VERSION,
    home,
    project: settings.current.project,
    agents: agents.list().flatMap((agent) => (agent.connections > 0 ? [agent.toJSON()] : [])),
    apps: bridge.sessions.list().map(({ id, appName, framework }) => ({ sessionId: id, appName, framework })),
    waitingApprovals: approvals.list().length,
  };
}
