import pTimeout from 'p-timeout';
import type { AppSession } from '../../apps/bridge/app-session.ts';
import { VERSION } from '../../base/package.ts';
import { clip, plural } from '../../base/text/text.ts';
import { findTool, resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { typeText } from '../../core/catalog/type-text.ts';
import type { Call, Handlers } from '../../core/pipeline/call.ts';
import { chooseSession } from './choose-session.ts';
import { countDropped, selectLines } from './console-tool.ts';
import type { NeuralLinkDependencies } from './dependencies.ts';
import type { Driver, HostTool } from './driver.ts';

const LOGS_IN_TOPOLOGY = 3;
const WINDOW_REFRESH_MS = 1500;

export function hostTools(
  { bridge, agents }: NeuralLinkDependencies,
  driverOf: (session: AppSession) => Driver,
): Pick<Handlers<'neural-link'>, HostTool> {
  const { sessions } = bridge;

  /** A model gets the latest problems; a program, as from Neo.mjs, every line. */
  function logsOf(id: string, { agent, maxTokens }: Call): { logs: object[]; omittedLogs?: number } {
    const { lines, dropped } = bridge.console.readAs(agent, id);
    if (maxTokens === Infinity) return { logs: [...lines], omittedLogs: countDropped(dropped) || undefined };
    const logs = lines
      .filter(({ type }) => type === 'error' || type === 'warn')
      .slice(-LOGS_IN_TOPOLOGY)
      .map(({ type, message, timestamp }) => ({ type, message: clip(message, 200), timestamp }));
    return { logs };
  }

  return {
    healthcheck: (_, { agent }) => ({
      status: bridge.listening ? 'healthy' : 'unhealthy',
      timestamp: new Date().toISOString(),
      bridge: {
        connected: bridge.listening,
        agentId: agent.name,
        port: bridge.port,
        note: bridge.notice && `${bridge.notice.problem} ${bridge.notice.remedy}`,
      },
      sessions: sessions
        .visibleTo(agent)
        .map(({ id, connectedAt, appName }) => ({ id, connectedAt, activeApps: [appName] })),
      windows: sessions
        .visibleTo(agent)
        .flatMap(({ windows }) => [...windows.values()])
        .map(({ windowId, appName, outerRect }) => ({ id: windowId, appName, ...outerRect })),
      agents: agents.list().flatMap(({ name, connections }) => (connections > 0 ? [name] : [])),
      version: VERSION,
      uptime: Math.round(process.uptime()),
    }),

    manage_connection: {
      preview: ({ action }) => ({
        kind: 'text',
        subject: action === 'start' ? 'Start the bridge' : 'Stop the bridge',
        text:
          action === 'start'
            ? `Apps can connect on ${bridge.url}.`
            : `${plural(sessions.list().length, 'app')} will be cut off. After 15 s, a Neo.mjs app needs a reload.`,
      }),
      async run({ action }) {
        const wanted = action === 'start';
        const state = wanted ? `listening on ${bridge.url}` : 'stopped';
        if (bridge.listening === wanted) return { message: `The bridge is already ${state}.` };
        await (wanted ? bridge.start() : bridge.stop());
        return { message: `The bridge is now ${state}.` };
      },
    },

    get_worker_topology: (_, call) =>
      sessions.describe(sessions.visibleTo(call.agent)).map(({ registration, windows, ...info }) => ({
        ...info,
        ...registration,
        appWorkerId: info.sessionId,
        ...logsOf(info.sessionId, call),
      })),

    async get_window_topology(_, { agent }) {
      // An app that is slow to answer is listed as it was last seen.
      const refreshed = Promise.allSettled(
        sessions.visibleTo(agent).map(async (session) => driverOf(session).refreshWindows?.(session)),
      );
      await pTimeout(refreshed, { milliseconds: WINDOW_REFRESH_MS, message: false });
      return sessions
        .visibleTo(agent)
        .flatMap(({ id, windows }) =>
          [...windows.values()].map((window) => ({ ...window, appWorkerId: id, sessionId: id })),
        );
    },

    get_console_logs(args, call) {
      // The lines of a session outlast it.
      const id = call.place?.sessionId ?? chooseSession(sessions, args.sessionId, call).id;
      if (sessions.find(id)) call.agent.noteSession(id);
      return selectLines(bridge.console.readAs(call.agent, id), args, call.maxTokens);
    },

    get_mcp_tool_handbook({ toolId }) {
      const [{ name, summary, description, input }] = findTool(resolveToolSet('all'), toolId);
      const handbook = [summary, description, `It takes ${typeText(input)}.`].filter(Boolean).join('\n\n');
      return { toolId: name, found: true, title: name, description: summary, handbook };
    },
  };
}
