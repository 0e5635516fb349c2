/**
 * The names are listed here because a page registers its capabilities before the services have
 * loaded.
 */
export const SERVICE_METHODS = [
  'call_method',
  'explain_renders',
  'find_instances',
  'get_ancestors',
  'get_component_tree',
  'get_computed_styles',
  'get_dom_event_listeners',
  'get_dom_event_summary',
  'get_dom_rect',
  'get_instance_properties',
  'get_route_history',
  'get_selection',
  'highlight_component',
  'inspect_class',
  'inspect_state_provider',
  'inspect_store',
  'list_stores',
  'locate_component',
  'modify_state_provider',
  'pick_element',
  'query_component',
  'reload_page',
  'restore_write',
  'set_instance_properties',
  'set_route',
  'simulate_event',
  'stop_events',
  'wait_for_load',
] as const;
