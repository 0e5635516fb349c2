import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../../base/tool-error.ts';
import { type Channel, healthService, toolsOf } from '../tools.ts';

export interface Property {
  id: string;
  property: string;
  sessionId?: string;
}

const SESSION_POLL_MS = 100;

export function neuralLinkServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'neural-link');
  return {
    NeuralLink_HealthService: healthService(ready, tools.healthcheck),
    NeuralLink_ConnectionService: {
      ready,
      manageConnection: tools.manage_connection,
      getConsoleLogs: tools.get_console_logs,
      getStatus: tools.healthcheck,
      ensureBridgeAndConnect: () => tools.manage_connection({ action: 'start' }),
      call: (sessionId: string | undefined, tool: string, args: object = {}) =>
        channel.call('neural-link', tool, sessionId ? { ...args, sessionId } : args),
      waitForSession: async (idOrAppName: string, timeoutMs = 10_000): Promise<string> => {
        const deadline = Date.now() + timeoutMs;
        do {
          const { sessions } = await tools.healthcheck();
          const found = sessions.findLast(({ id, activeApps }) =>
            [id, ...activeApps].some((name) => name.toLowerCase() === idOrAppName.toLowerCase()),
          );
          if (found) return found.id;
          await sleep(SESSION_POLL_MS);
        } while (Date.now() < deadline);
        throw new ToolError(
          'TIMEOUT',
          `"${idOrAppName}" did not connect in ${timeoutMs} ms.`,
          'Open the app.',
        );
      },
    },
    NeuralLink_ComponentService: {
      ready,
      getComponentTree: tools.get_component_tree,
      queryComponent: tools.query_component,
      queryVdom: tools.query_vdom,
      inspectComponentRenderTree: tools.inspect_component_render_tree,
      getComputedStyles: tools.get_computed_styles,
      getDomRect: tools.get_dom_rect,
      getComponentProperty: async ({ property, ...args }: Property) => ({
        value: (await tools.get_instance_properties({ ...args, properties: [property] })).properties[
          property
        ],
      }),
      setComponentProperty: ({ property, value, ...args }: Property & { value: unknown }) =>
        tools.set_instance_properties({ ...args, properties: { [property]: value } }),
    },
    NeuralLink_InstanceService: {
      ready,
      findInstances: tools.find_instances,
      getInstanceProperties: tools.get_instance_properties,
      setInstanceProperties: tools.set_instance_properties,
      callMethod: tools.call_method,
    },
    NeuralLink_DataService: {
      ready,
      listStores: tools.list_stores,
      inspectStore: tools.inspect_store,
      getRecord: tools.get_record,
      inspectStateProvider: tools.inspect_state_provider,
      modifyStateProvider: tools.modify_state_provider,
    },
    NeuralLink_InteractionService: {
      ready,
      simulateEvent: tools.simulate_event,
      highlightComponent: tools.highlight_component,
      getDragState: tools.get_drag_state,
    },
    NeuralLink_RuntimeService: {
      ready,
      checkNamespace: tools.check_namespace,
      getNamespaceTree: tools.get_namespace_tree,
      manageNeoConfig: tools.manage_neo_config,
      inspectClass: tools.inspect_class,
      getMethodSource: tools.get_method_source,
      patchCode: tools.patch_code,
      revertPatch: tools.revert_patch,
      getRouteHistory: tools.get_route_history,
      setRoute: tools.set_route,
      reloadPage: tools.reload_page,
      getDomEventListeners: tools.get_dom_event_listeners,
      getDomEventSummary: tools.get_dom_event_summary,
      getWindowTopology: tools.get_window_topology,
      getWorkerTopology: tools.get_worker_topology,
    },
  };
}
