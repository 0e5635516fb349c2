import type { AppArgs, AppResult, AppTool } from '../driver.ts';

export type Values = Record<string, unknown>;

export interface Found<Properties = Values> {
  className: string;
  id: string;
  properties: Properties;
}

/** The tools whose arguments and result are those of the wire method with the same name. */
export type NeoTool = Extract<
  AppTool,
  | 'get_dom_event_listeners'
  | 'get_dom_event_summary'
  | 'get_drag_state'
  | 'get_drag_trace'
  | 'inspect_class'
  | 'observe_motion'
  | 'open_component_window'
  | 'verify_component_consistency'
>;

interface Query {
  selector: Values;
  /** With this, each match is a `Found`. Without it, each is the instance's whole JSON. */
  returnProperties?: string[];
}

interface MethodName {
  className: string;
  methodName: string;
}

type RenderTree = (params: { depth?: number; rootId: string }) => Values;

interface OtherMethods {
  call_method: (params: { id: string; method: string; args?: unknown[] }) => { result: unknown };
  create_instance: (params: { config: Values }) => { id: string; className: string };
  find_instances: (params: Query) => { instances: (Found & Values)[] };
  get_computed_styles: (params: { componentId: string; variables: string[] }) => { styles: Values };
  get_dom_rect: (params: { componentIds: string[] }) => { rects: Values[] };
  get_instance_properties: (params: { id: string; properties: string[] }) => { properties: Values };
  get_method_source: (params: MethodName) => { success: boolean; source: string };
  get_record: (params: { recordId: unknown; storeId: string }) => Values;
  get_route_history: (params: { windowId: string }) => { history: { hashString: string }[] };
  get_vdom_tree: RenderTree;
  get_vdom_vnode: RenderTree;
  get_vnode_tree: RenderTree;
  get_window_info: () => { windows: { id: string }[] };
  inspect_state_provider: (params: { providerId: string }) => Values;
  inspect_store: (params: { storeId: string; limit?: number; offset?: number }) => Values & {
    items: unknown[];
  };
  list_stores: () => { stores: (Values & { id: string })[] };
  modify_state_provider: (params: { providerId: string; data: Values }) => Values;
  patch_code: (params: MethodName & { source: string }) => { success: boolean; error?: string };
  query_component: (params: Query & { rootId?: string }) => { components: (Found & Values)[] };
  query_vdom: (params: { selector: Values; rootId: string }) => Values;
  reload_page: () => Values;
  set_instance_properties: (params: { id: string; properties: Values }) => Values;
  set_route: (params: { hash: string; windowId: string }) => Values;
  simulate_event: (params: {
    events: { targetId: string; type: string; windowId: string; options: Values }[];
  }) => unknown;
}

type NeoToolMethods = { [Tool in NeoTool]: (params: AppArgs<Tool>) => AppResult<Tool> };

/** The requests that Sightline sends to the client that ships in Neo.mjs, by their names on the wire. */
export type NeoMethods = NeoToolMethods & OtherMethods;
