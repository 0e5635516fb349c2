import { Hono } from 'hono';
import { ToolError } from '../../base/tool-error.ts';
import { DOCTOR, type ModelTrial } from '../../remote/host-status.ts';
import type { Access } from './access.ts';
import type { TransportDependencies } from './dependencies.ts';

const SAMPLE = 'Reply with one word.';

/** What `sightline doctor` needs besides the tools. A model is tried here, with the host's own environment. */
export function doctorRoutes({
  models,
  agents,
}: TransportDependencies): Hono<{ Variables: { access: Access } }> {
  const routes = new Hono<{ Variables: { access: Access } }>();
  routes.use((route, next) => {
    if (route.var.access.client === undefined) return next();
    throw new ToolError('FORBIDDEN', "A client's token cannot run checks.", 'Run "sightline doctor".');
  });
  routes.post('/embeddings', async ({ req }) => {
    const { embedder } = models;
    const { refusal } = (await embedder?.embed([SAMPLE], { purpose: 'query', signal: req.raw.signal })) ?? {};
    if (refusal) throw new ToolError('UNAVAILABLE', refusal, 'Check "embeddings" in config.json.');
    return Response.json({ model: embedder?.name } satisfies ModelTrial);
  });
  routes.post('/chat', async ({ req }) => {
    const { chat } = models;
    if (chat.model) await chat.complete({ system: SAMPLE, user: SAMPLE, signal: req.raw.signal });
    return Response.json({ model: chat.model } satisfies ModelTrial);
  });
  routes.post('/leave', () => {
    agents.forget(DOCTOR);
    return Response.json({});
  });
  return routes;
}
