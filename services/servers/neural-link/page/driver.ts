import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppHandler, AppTool, AppTools, Driver } from '../driver.ts';
import { forward, pageTools } from './forward.ts';

const NEO_ONLY = 'It is about parts of Neo.mjs that other frameworks do not have.';
const USE_STATE = 'Change the state or props that decide what is rendered.';

const ALTERNATIVES: Partial<Record<AppTool, string>> = {
  check_namespace: 'Use query_component with a className.',
  get_namespace_tree: 'Use get_component_tree.',
  manage_neo_config: NEO_ONLY,
  get_drag_state: NEO_ONLY,
  get_drag_trace: NEO_ONLY,
  open_component_window: NEO_ONLY,
  create_instance: USE_STATE,
  create_component: USE_STATE,
  remove_component: USE_STATE,
  query_vdom: 'Use query_component or find_elements.',
  get_record: 'Use inspect_state_provider with a path.',
};

/** Drives Sightline's own client, which does each tool's work in the page. `hostSide` tools take precedence. */
export function createPageDriver(hostSide: Partial<AppTools>): Driver {
  return {
    handlerOf<Tool extends AppTool>(tool: Tool, session: AppSession): AppHandler<Tool> {
      const own = hostSide[tool];
      if (own) return own;
      if (session.registration?.capabilities?.includes(tool)) return pageTools[tool] ?? forward(tool);
      const kind = session.framework === 'dom' ? 'plain' : session.framework;
      throw new ToolError(
        'UNSUPPORTED',
        `${tool} does not work on ${session.appName}, which is a ${kind} page.`,
        ALTERNATIVES[tool] ?? 'get_worker_topology lists the tools that work on it, as capabilities.',
      );
    },
    highlight: (session, args) => session.request('highlight_component', args),
    async ancestorsOf(id, session) {
      if (!session.registration?.capabilities?.includes('get_ancestors')) return [];
      return (await session.request('get_ancestors', { id })).ids;
    },
  };
}
