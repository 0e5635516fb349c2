import type { HttpBindings } from '@hono/node-server';
import { RESPONSE_ALREADY_SENT } from '@hono/node-server/utils/response';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import { DEFAULT_SET, findTool, resolveToolSet } from '../../core/catalog/tool-sets.ts';
import { PendingReply } from '../../core/pipeline/replies.ts';
import { type Access, checkAccess } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';
import { doctorRoutes } from './doctor-routes.ts';
import { failureResponse } from './http-errors.ts';
import { jsonResponse, readJson } from './json-bodies.ts';
import type { McpOverHttp } from './mcp-http.ts';
import { statusOfHost } from './status.ts';
import { Streams } from './streams.ts';

export interface RouteEnvironment {
  Bindings: HttpBindings;
  Variables: { access: Access };
}

export function createRoutes(
  host: TransportDependencies,
  mcp: McpOverHttp,
  stop: () => unknown,
): Hono<RouteEnvironment> {
  const routes = new Hono<RouteEnvironment>({ strict: false });
  routes.onError((error) => failureResponse(ToolError.from(error)));
  routes.notFound(({ req }) => {
    const hint = 'Use /mcp, /mcp/SET or POST /api/SERVER/TOOL.';
    return failureResponse(new ToolError('NOT_FOUND', `There is no route ${req.method} ${req.path}.`, hint));
  });
  routes.use((route, next) => {
    route.set('access', checkAccess(host, route.env.incoming));
    return next();
  });
  routes.use(
    bodyLimit({
      maxSize: MAX_MESSAGE_BYTES,
      onError: () => failureResponse(new ToolError('TOO_LARGE', 'The request is over 64 MB.', 'Send less.')),
    }),
  );

  routes.all('/mcp/:set?', async (route) =>
    mcp.handle({
      request: route.req.raw,
      response: route.env.outgoing,
      parsedBody: route.req.method === 'POST' ? await readJson(route.req.raw) : undefined,
      set: resolveToolSet(route.req.param('set') ?? DEFAULT_SET),
      access: route.var.access,
    }),
  );

  routes.post('/api/:set/:tool', async (route) => {
    const { agentName = 'script', project } = route.var.access;
    const { value } = await host.pipeline.call({
      tool: findTool(resolveToolSet(route.req.param('set')), route.req.param('tool')),
      args: await readJson(route.req.raw),
      caller: { agent: host.agents.visit(agentName, 'api'), project },
      audience: 'program',
      signal: route.req.raw.signal,
    });
    return jsonResponse(value, value instanceof PendingReply ? 202 : 200);
  });

  const streams = new Streams(host);
  for (const name of ['console', 'activity'] as const) {
    routes.get(`/streams/${name}`, ({ req, env }) => {
      streams.serve(name, req.query(), env.incoming, env.outgoing);
      return RESPONSE_ALREADY_SENT;
    });
  }

  routes.get('/status', (route) => Response.json(statusOfHost(host, route.var.access.agentName)));

  routes.route('/doctor', doctorRoutes(host));

  routes.post('/stop', (route) => {
    if (route.var.access.client !== undefined) {
      throw new ToolError('FORBIDDEN', "A client's token cannot stop Sightline.", 'Run "sightline stop".');
    }
    route.env.outgoing.once('close', stop);
    return Response.json({ stopping: true });
  });
  return routes;
}
