// What each argument of each tool can bring about. Each line is a judgement made by reading the handler, so a
// new tool or argument fails `argument-effects.test.ts` until somebody has made it.

/** In any tool, these only choose a page, an app or a part of the reply. The pipeline checks whose the page is.
 * A probe only reads: V8 refuses an expression with a side effect. */
export const EVERYWHERE = 'pageId sessionId detail limit offset trace probes.file probes.line probes.values';

/**
 * For each tool, its arguments by what they can bring about:
 *
 * - `plain`: nothing beyond the tool's own `x-effect`.
 * - an effect: that effect too, for which the handler goes back to the gate. `x-escalates` must declare it.
 * - `denial`: what the person has agreed to already. Nobody is asked again, and a denial still holds.
 * - `refused`: script, or a place out of bounds, which the handler refuses.
 *
 * `*` is the call itself, and `a.*` all that is in `a`.
 */
export const REVIEWED: Record<string, Record<string, Record<string, string>>> = {
  'neural-link': {
    healthcheck: {},
    manage_connection: { plain: 'action' },
    get_worker_topology: {},
    get_window_topology: {},
    get_console_logs: { plain: 'filter type since before' },
    get_component_tree: { plain: 'rootId depth lean wrappers' },
    query_component: { plain: 'selector rootId returnProperties wrappers' },
    query_vdom: { plain: 'selector rootId' },
    inspect_component_render_tree: { plain: 'type rootId depth' },
    get_computed_styles: { plain: 'componentId variables' },
    get_dom_rect: { plain: 'componentIds' },
    highlight_component: { plain: 'componentId options.duration options.style', refused: 'options.color' },
    find_instances: { plain: 'selector returnProperties' },
    get_instance_properties: { plain: 'id properties' },
    set_instance_properties: { refused: 'id properties' },
    call_method: { plain: 'id', refused: 'method args' },
    list_stores: {},
    inspect_store: { plain: 'storeId' },
    get_record: { plain: 'recordId storeId' },
    inspect_state_provider: { plain: 'providerId path' },
    modify_state_provider: { plain: 'providerId', refused: 'data action' },
    // A tab that these send off loopback is stopped, as one that goes by itself is.
    simulate_event: { plain: 'events.targetId events.type events.windowId events.options events.delay' },
    get_drag_state: {},
    get_drag_trace: { plain: 'clear' },
    get_dom_event_listeners: { plain: 'componentId' },
    get_dom_event_summary: {},
    get_route_history: { plain: 'windowId' },
    set_route: { plain: 'windowId', refused: 'hash' },
    reload_page: {},
    check_namespace: { plain: 'namespace' },
    get_namespace_tree: { plain: 'root' },
    manage_neo_config: { plain: 'action windowId', refused: 'config' },
    inspect_class: { plain: 'className' },
    get_method_source: { plain: 'className methodName' },
    patch_code: { plain: 'className methodName file oldText', external: 'source newText' },
    revert_patch: { plain: 'className methodName file' },
    save_patch: { refused: 'file' },
    check_app: { plain: 'files' },
    explain_renders: { plain: 'componentId className reset wrappers' },
    get_selection: {},
    undo: { plain: 'txId', denial: '*', external: '*' },
    redo: { denial: '*', external: '*' },
    begin_transaction: { plain: 'name' },
    commit_transaction: {},
    abort_transaction: { denial: '*', external: '*' },
    list_transactions: {},
    create_instance: { plain: 'ntype parentId', refused: 'className config' },
    create_component: { plain: 'parentId', refused: 'config' },
    remove_component: { plain: 'componentId' },
    observe_motion: { plain: 'componentIds nodeIds cellsOf.rowId durationMs intervalMs windowId' },
    verify_component_consistency: { plain: 'componentId' },
    open_component_window: { plain: 'componentId dashboardId windowId rect' },
    position_window: { plain: 'windowId x y' },
    focus_window: { plain: 'windowId' },
    get_mcp_tool_handbook: { plain: 'toolId' },
  },

  // Any input can make a page navigate, which is checked where the page goes: hence `external: '*'`.
  browser: {
    healthcheck: {},
    open_page: { external: 'url', refused: 'url' },
    list_pages: {},
    navigate_page: { external: 'url action', refused: 'url' },
    close_page: {},
    take_snapshot: { plain: 'target.* cursor' },
    find_elements: { plain: 'target.*' },
    click: { plain: 'target.* position.* double modifiers', external: '* button' },
    hover: { plain: 'target.* position.*', external: '*' },
    fill: { plain: 'target.* value', external: '*' },
    select_option: { plain: 'target.* value values', external: '*' },
    type_text: { plain: 'target.* text', external: '*' },
    press_key: { plain: 'target.*', external: '* key' },
    drag: { plain: 'target.* position.* to.* toPosition.*', external: '*' },
    scroll: { plain: 'target.* x y to', external: '*' },
    upload_file: { plain: 'target.*', external: '* paths' },
    handle_dialog: { plain: 'accept text', external: '*' },
    // Each step passes the gate as a call of its own tool.
    perform: { plain: 'steps.do settle', external: '*' },
    wait_for: { plain: 'target.* gone timeoutMs' },
    evaluate: { external: 'expression' },
    take_screenshot: { plain: 'target.* fullPage maxSize format' },
    inspect_element: { plain: 'target.* styles' },
    list_network_requests: { plain: 'url type failedOnly before' },
    get_network_request: { plain: 'requestId' },
    emulate: {
      plain: 'viewport.* colorScheme network geolocation.* reset mocks.method',
      write: 'mocks.headers',
      code: 'mocks.url mocks.status mocks.headers mocks.body',
      external: 'mocks.status mocks.headers permissions',
      destroy: 'mocks.headers',
    },
    manage_clock: { plain: 'action time timeZone', external: 'ms' },
    manage_storage: { plain: 'action area key value attributes.* database store' },
    profile_page: { plain: 'target.* durationMs', external: '*' },
  },

  'knowledge-base': {
    healthcheck: {},
    query_documents: { plain: 'query type' },
    ask_knowledge_base: { plain: 'query type' },
    list_documents: { plain: 'source' },
    get_document_by_id: { plain: 'id' },
    get_class_hierarchy: { plain: 'root' },
    manage_knowledge_base: { plain: 'action' },
    manage_database: { plain: 'action' },
  },

  'memory-core': {
    healthcheck: {},
    add_memory: { plain: 'prompt thought response agent model amountToolCalls toolsUsed' },
    query_raw_memories: { plain: 'query nResults' },
    get_session_memories: {},
    list_conversations: {},
    delete_memory: { plain: 'id' },
    scan_memories: { plain: 'kind cursor' },
    update_memories: { plain: 'kind updates.id', destroy: 'updates.metadata updates.document' },
    summarize_sessions: { plain: 'includeAll title category technologies', destroy: 'summary', denial: '*' },
    get_all_summaries: { plain: 'category' },
    query_summaries: { plain: 'query nResults category' },
    delete_all_summaries: {},
    manage_database_backup: { plain: 'action include reEmbed', external: 'file', destroy: 'file mode' },
    manage_database: { plain: 'action' },
    get_node: { plain: 'id' },
    get_neighbors: { plain: 'id' },
    search_nodes: { plain: 'query' },
    query_hybrid_graph: { plain: 'nodeId maxDepth' },
    get_context_frontier: {},
    mutate_frontier: { plain: 'targetNodeId weight relationship' },
    pre_brief_session: { plain: 'targetId' },
  },

  'github-workflow': {
    healthcheck: {},
    get_viewer_permission: {},
    list_labels: {},
    list_issues: { plain: 'state labels assignee' },
    create_issue: { plain: 'title body labels assignees' },
    // GitHub keeps the earlier text of a comment that is rewritten.
    manage_issue_comment: { plain: 'action body issue_number pr_number comment_id agent' },
    manage_issue_labels: { plain: 'issue_number action labels' },
    manage_issue_assignees: { plain: 'issue_number action assignees' },
    update_issue_relationship: { plain: 'child_issue parent_issue relationship_type replace_parent' },
    list_pull_requests: { plain: 'state' },
    get_pull_request_diff: { plain: 'pr_number' },
    get_conversation: { plain: 'pr_number issue_number' },
    checkout_pull_request: { denial: 'pr_number' },
    create_discussion: { plain: 'title body category' },
    manage_discussion_comment: { plain: 'action body discussion_number comment_id agent' },
    sync_all: { external: '*', refused: '*' },
    get_local_issue_by_id: { refused: 'issue_number' },
  },

  host: {
    wait_for_approval: { plain: 'approvalId' },
    get_activity: { plain: 'agent tool changesOnly since before callId' },
    get_server_logs: { plain: 'filter type since before' },
    // Each call that a script makes passes the gate by itself.
    run_script: {
      plain: 'timeoutMs',
      interact: 'code',
      write: 'code',
      code: 'code',
      external: 'code',
      destroy: 'code',
    },
    set_project: { plain: 'path' },
    describe_tools: { plain: 'query' },
    export_test: { plain: 'since until name', refused: 'agent' },
    // Each step that it replays passes the gate by itself.
    verify_test: { plain: 'since until', refused: 'agent', denial: '*' },
    wait_for_note: { plain: 'timeoutMs picture', refused: 'noteId' },
    answer_note: { plain: 'text', refused: 'noteId' },
  },
};
