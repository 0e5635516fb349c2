import { VERSION } from '../../base/package.ts';
import { ACCESS_VARIABLES } from '../../base/variables.ts';
import type { Agent, AgentInfo } from '../../core/agents/agent.ts';
import type { HostStatus } from '../../remote/host-status.ts';
import type { TransportDependencies } from './dependencies.ts';

export function statusOfHost(
  { home, settings, agents, bridge, approvals, journal, notices }: TransportDependencies,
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
  const { embeddings, chat } = settings.current;
  const used = [...ACCESS_VARIABLES, embeddings.apiKeyEnv, chat?.apiKeyEnv].filter(
    (name) => name !== undefined,
  );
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
    notices,
    variables: Object.fromEntries(used.map((name) => [name, Boolean(process.env[name])])),
  };
}
