import type { Sessions } from '../../../apps/bridge/sessions.ts';
import type { AppCall, AppTools } from '../driver.ts';

const MAX_FRAMES = 10;

/** An agent that looks for a component in the page learns where else it may be. */
export function namingFrames(sessions: Sessions, tools: Partial<AppTools>): Partial<AppTools> {
  const framesIn = ({ session, agent }: AppCall) =>
    sessions
      .describe(sessions.visibleTo(agent))
      .filter(({ parentSessionId }) => parentSessionId === session.id)
      .slice(0, MAX_FRAMES)
      .map(({ sessionId, framework, registration }) => ({ sessionId, framework, url: registration?.url }));
  const extended = (['get_component_tree', 'query_component'] as const).map((tool) => {
    const run = tools[tool] as (args: object, call: AppCall) => Promise<{ total?: number }>;
    return [
      tool,
      async (args: object, call: AppCall) => {
        const reply = await run(args, call);
        const frames = reply.total ? [] : framesIn(call);
        return frames.length > 0 ? { ...reply, frames } : reply;
      },
    ] as const;
  });
  return { ...tools, ...Object.fromEntries(extended) };
}
