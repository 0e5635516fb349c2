import { setMaxListeners } from 'node:events';
import { isDeepStrictEqual } from 'node:util';
import type { WebSocket } from 'ws';
import { z } from 'zod';
import type { AppSession } from '../../apps/bridge/app-session.ts';
import type { ConsoleLine } from '../../apps/bridge/console-log.ts';
import { followConsoleAs } from '../../apps/bridge/follow-console.ts';
import { isTooDeep, MAX_JSON_DEPTH, MAX_MESSAGE_BYTES, tryParseJson } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import { findTool, resolveToolSet } from '../../core/catalog/tool-sets.ts';
import type { Caller } from '../../core/pipeline/call.ts';
import type { NeuralLinkDependencies } from './dependencies.ts';
import { toToolCall } from './neo/wire-methods.ts';

const MAX_BACKLOG_FOR_LOGS = 4 * 1024 * 1024;
const REPLAYED_LINES = 1000;

const frameSchema = z.object({
  target: z.string().optional(),
  message: z.object({
    id: z.union([z.string(), z.number()]),
    method: z.string(),
    params: z.record(z.string(), z.unknown()).default({}),
  }),
});

/** Lets one of Neo.mjs's own MCP servers use the bridge. What it sends to an app becomes a call like any other. */
export function serveNeoAgent(context: NeuralLinkDependencies, socket: WebSocket, name: string): void {
  const { agents, pipeline, settings } = context;
  const connection = agents.connect(name, 'bridge', () => socket.terminate());
  const caller: Caller = { agent: connection.agent, project: settings.current.project };
  const closed = new AbortController();
  setMaxListeners(0, closed.signal);
  const send = (frame: object): void => {
    if (socket.bufferedAmount > 2 * MAX_MESSAGE_BYTES) socket.terminate();
    else socket.send(JSON.stringify(frame));
  };

  async function answer(text: string): Promise<void> {
    const json = tryParseJson(text);
    const { target, message } = frameSchema.safeParse(json).data ?? {};
    const reply = (outcome: object): void =>
      send({
        type: 'app_message',
        appWorkerId: target,
        message: { jsonrpc: '2.0', id: message?.id ?? null, ...outcome },
      });
    try {
      if (!message || isTooDeep(json)) {
        const expected = `Send {target, message: {id, method, params}}, at most ${MAX_JSON_DEPTH} levels deep.`;
        throw new ToolError('INVALID_ARGUMENT', 'The frame is malformed.', expected);
      }
      const [toolName, params] = toToolCall(message.method, message.params);
      const tool = findTool(resolveToolSet('neural-link'), toolName);
      const args = tool[0].input.properties?.sessionId ? { ...params, sessionId: target } : params;
      // The protocol has no pending reply, so the call waits out an approval.
      const { value } = await pipeline.call({
        tool,
        args,
        caller,
        audience: 'program',
        patient: true,
        signal: closed.signal,
      });
      reply({ result: value ?? null });
    } catch (error) {
      const { code, message: cause, hint } = ToolError.from(error);
      reply({
        error: {
          code: code === 'NO_SESSION' ? -32000 : -32603,
          message: `${cause} ${hint}`,
          data: { code, hint },
        },
      });
    }
  }

  send({ type: 'bridge_info', protocolVersion: 1, features: ['agent-message-sidecar'] });
  const stopNews = sendNews(context, caller, socket, send);
  socket.on('message', (data: Buffer) => void answer(data.toString()));
  socket.on('close', () => {
    closed.abort();
    stopNews();
    connection.close();
  });
}

/** Such a server keeps its own picture of apps, windows, logs and agents, so it is told of each change. */
function sendNews(
  { agents, bridge, policy, secrets }: NeuralLinkDependencies,
  caller: Caller,
  socket: WebSocket,
  send: (frame: object) => void,
): () => void {
  const told = new Map<AppSession, Map<string, unknown>>();
  let toldAgents: string[] = [];
  const notify = (appWorkerId: string, method: string, params: unknown): void =>
    send({
      type: 'app_message',
      appWorkerId,
      message: { jsonrpc: '2.0', method, params: secrets.mask(params) },
    });

  function onLine({ sessionId, app, type, message, timestamp, stack }: ConsoleLine): void {
    const session = bridge.sessions.find(sessionId);
    const name = session?.place.app ?? app;
    if (
      // The lines of an app that has not been announced yet are replayed when it is.
      (!session || told.has(session)) &&
      socket.bufferedAmount < MAX_BACKLOG_FOR_LOGS &&
      policy.letsFollow(caller.agent, 'get_console_logs', name)
    )
      notify(sessionId, 'console_log', { type, message, timestamp, stack });
  }

  function onSessions(): void {
    const visible = bridge.sessions.visibleTo(caller.agent);
    for (const session of told.keys()) {
      if (!visible.includes(session) && told.delete(session))
        send({ type: 'app_disconnected', appWorkerId: session.id });
    }
    for (const session of visible) {
      const { id, appName, registration, windows, drag } = session;
      const known = told.get(session) ?? new Map<string, unknown>();
      if (!told.has(session)) {
        told.set(session, known);
        send({ type: 'app_connected', appWorkerId: id, appName });
        for (const line of bridge.console.readAs(caller.agent, id).lines.slice(-REPLAYED_LINES))
          onLine({ ...line, sessionId: id });
      }
      if (!policy.letsFollow(caller.agent, 'get_window_topology', session.place.app)) continue;
      const now = new Map<string, unknown>([['register', registration], ['drag_active', drag], ...windows]);
      for (const [key, params] of now) {
        if (!isDeepStrictEqual(params, known.get(key)))
          notify(id, windows.has(key) ? 'window_connected' : key, params);
      }
      for (const windowId of known.keys())
        if (!now.has(windowId)) notify(id, 'window_disconnected', { windowId });
      told.set(session, now);
    }
  }

  function onAgents(): void {
    const now = agents
      .list()
      .flatMap((agent) => (agent.connections > 0 && agent !== caller.agent ? [agent.name] : []));
    for (const agentId of now) if (!toldAgents.includes(agentId)) send({ type: 'agent_connected', agentId });
    for (const agentId of toldAgents)
      if (!now.includes(agentId)) send({ type: 'agent_disconnected', agentId });
    toldAgents = now;
  }

  onSessions();
  onAgents();
  const stopLines = followConsoleAs(caller.agent, bridge, onLine);
  bridge.sessions.on('changed', onSessions).on('placed', onSessions);
  agents.on('changed', onAgents);
  // What was held back of windows is told once the agent may read again.
  agents.on('changed', onSessions);
  policy.on('changed', onSessions);
  return () => {
    stopLines();
    bridge.sessions.off('changed', onSessions).off('placed', onSessions);
    agents.off('changed', onAgents);
    agents.off('changed', onSessions);
    policy.off('changed', onSessions);
  };
}
