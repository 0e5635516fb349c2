import { VERSION } from '../../base/package.ts';
import type { Agent, AgentInfo } from '../../core/agents/agent.ts';
import type { HostContext } from '../context.ts';

export interface HostStatus {
  pid: number;
  version: string;
  home: string;
  project: string;
  agents: AgentInfo[];
  apps: { sessionId: string; appName: string; framework: string }[];
  /** How many more apps run in tabs of Sightline's browser that are not the asker's. */
  appsInTabs: number;
  waitingApprovals: number;
  /** Why calls or page events are not being recorded on disk. An older host leaves it out. */
  problems?: string[];
}

export function statusOfHost(
  { home, settings, agents, bridge, approvals, journal }: HostContext,
  askerName = 'script',
): HostStatus {
  const sessions = bridge.sessions.list();
  const apps = sessions.filter(({ tabs }) =>
    tabs.every(({ owner }) => !owner.isPerson && owner.name === askerName),
  );
  const describe = (agent: Agent): AgentInfo => {
    const { sessionId, ...info } = agent.toJSON();
    return { ...info, sessionId: apps.find(({ id }) => id === sessionId)?.id };
  };
  return {
    pid: process.pid,
    version: VERSION,
    home,
    project: settings.current.project,
    agents: agents.list().flatMap((agent) => (agent.connections > 0 ? [describe(agent)] : [])),
    apps: apps.map(({ id, appName, framework }) => ({ sessionId: id, appName, framework })),
    appsInTabs: sessions.length - apps.length,
    waitingApprovals: approvals.list().length,
    problems: journal.problems,
  };
}
