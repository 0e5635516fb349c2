import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../base/tool-error.ts';
import type { Input } from '../../core/catalog/operations.ts';
import { type Channel, healthService, toolsOf } from './tools.ts';

export type ServiceTable = Record<string, Record<string, (...args: never[]) => unknown>>;

type Comment = Omit<Input<'github-workflow', 'manage_issue_comment'>, 'action'>;
type Assignees = Omit<Input<'github-workflow', 'manage_issue_assignees'>, 'action'>;
type Backup = Omit<Input<'memory-core', 'manage_database_backup'>, 'action'>;
type PullRequest = number | { pr_number: number };

export interface Property {
  id: string;
  property: string;
  sessionId?: string;
}

const SESSION_POLL_MS = 100;

/**
 * The services under Neo's names, for the SDK and for `run_script` alike. `describe_tools` shows a model
 * the source of each method that is not simply a tool.
 */
export function createServices(channel: Channel) {
  return {
    ...neuralLinkServices(channel),
    ...browserServices(channel),
    ...knowledgeServices(channel),
    ...memoryServices(channel),
    ...githubServices(channel),
  };
}

function neuralLinkServices(channel: Channel) {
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

function browserServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'browser');
  return {
    Browser_HealthService: healthService(ready, tools.healthcheck),
    Browser_Service: {
      ready,
      openPage: tools.open_page,
      listPages: tools.list_pages,
      navigatePage: tools.navigate_page,
      closePage: tools.close_page,
      takeSnapshot: tools.take_snapshot,
      findElements: tools.find_elements,
      click: tools.click,
      hover: tools.hover,
      fill: tools.fill,
      selectOption: tools.select_option,
      typeText: tools.type_text,
      pressKey: tools.press_key,
      drag: tools.drag,
      scroll: tools.scroll,
      uploadFile: tools.upload_file,
      handleDialog: tools.handle_dialog,
      waitFor: tools.wait_for,
      evaluate: tools.evaluate,
      takeScreenshot: tools.take_screenshot,
      listNetworkRequests: tools.list_network_requests,
      getNetworkRequest: tools.get_network_request,
      emulate: tools.emulate,
      profilePage: tools.profile_page,
    },
  };
}

function knowledgeServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'knowledge-base');
  return {
    KB_HealthService: healthService(ready, tools.healthcheck),
    KB_QueryService: {
      ready,
      queryDocuments: tools.query_documents,
      getClassHierarchy: tools.get_class_hierarchy,
    },
    KB_SearchService: { ready, ask: tools.ask_knowledge_base },
    KB_DocumentService: {
      ready,
      listDocuments: tools.list_documents,
      getDocumentById: tools.get_document_by_id,
    },
    KB_DatabaseService: {
      ready,
      manageKnowledgeBase: tools.manage_knowledge_base,
      syncDatabase: () => tools.manage_knowledge_base({ action: 'sync' }),
      createKnowledgeBase: () => tools.manage_knowledge_base({ action: 'create' }),
      embedKnowledgeBase: () => tools.manage_knowledge_base({ action: 'embed' }),
      deleteDatabase: () => tools.manage_knowledge_base({ action: 'delete' }),
    },
    KB_LifecycleService: {
      ready,
      manageDatabase: tools.manage_database,
      startDatabase: () => tools.manage_database({ action: 'start' }),
      stopDatabase: () => tools.manage_database({ action: 'stop' }),
      waitForHeartbeat: ready,
      isDbRunning: async () => (await tools.healthcheck()).running === true,
      getDatabaseStatus: async () => ({ running: (await tools.healthcheck()).running === true }),
    },
  };
}

function memoryServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'memory-core');
  return {
    Memory_HealthService: healthService(ready, tools.healthcheck),
    Memory_Service: {
      ready,
      addMemory: tools.add_memory,
      listMemories: tools.get_session_memories,
      queryMemories: tools.query_raw_memories,
      deleteMemory: tools.delete_memory,
      scan: tools.scan_memories,
      update: tools.update_memories,
      getContextFrontier: tools.get_context_frontier,
      mutateFrontier: tools.mutate_frontier,
      preBriefSession: tools.pre_brief_session,
    },
    Memory_SummaryService: {
      ready,
      listSummaries: tools.get_all_summaries,
      querySummaries: tools.query_summaries,
      deleteAllSummaries: tools.delete_all_summaries,
    },
    Memory_SessionService: {
      ready,
      listConversations: tools.list_conversations,
      summarizeSessions: tools.summarize_sessions,
      summarizeSession: async (sessionId: string) =>
        (await tools.summarize_sessions({ sessionId })).sessions[0] ?? null,
    },
    Memory_GraphService: {
      ready,
      getNode: tools.get_node,
      getNeighbors: tools.get_neighbors,
      searchNodes: tools.search_nodes,
      queryNodeTopology: tools.query_hybrid_graph,
    },
    Memory_DatabaseService: {
      ready,
      manageDatabaseBackup: tools.manage_database_backup,
      exportDatabase: (args?: Backup) => tools.manage_database_backup({ ...args, action: 'export' }),
      importDatabase: (args: Backup) => tools.manage_database_backup({ ...args, action: 'import' }),
    },
    Memory_LifecycleService: {
      ready,
      manageDatabase: tools.manage_database,
      startDatabase: () => tools.manage_database({ action: 'start' }),
      stopDatabase: () => tools.manage_database({ action: 'stop' }),
      waitForHeartbeat: ready,
      isDbRunning: async () => (await tools.healthcheck()).database.running,
      getDatabaseStatus: async () => (await tools.healthcheck()).database,
    },
  };
}

function githubServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'github-workflow');
  return {
    GH_HealthService: healthService(ready, tools.healthcheck),
    GH_IssueService: {
      ready,
      listIssues: tools.list_issues,
      createIssue: tools.create_issue,
      manageIssueComment: tools.manage_issue_comment,
      createComment: (args: Comment) => tools.manage_issue_comment({ ...args, action: 'create' }),
      updateComment: (comment_id: string, body: string) =>
        tools.manage_issue_comment({ action: 'update', comment_id, body }),
      manageIssueLabels: tools.manage_issue_labels,
      addLabels: (issue_number: number, labels: string[]) =>
        tools.manage_issue_labels({ action: 'add', issue_number, labels }),
      removeLabels: (issue_number: number, labels: string[]) =>
        tools.manage_issue_labels({ action: 'remove', issue_number, labels }),
      manageIssueAssignees: tools.manage_issue_assignees,
      assignIssue: (args: Assignees) => tools.manage_issue_assignees({ ...args, action: 'add' }),
      unassignIssue: (args: Assignees) => tools.manage_issue_assignees({ ...args, action: 'remove' }),
      updateIssueRelationship: tools.update_issue_relationship,
    },
    GH_PullRequestService: {
      ready,
      listPullRequests: tools.list_pull_requests,
      checkoutPullRequest: (pr: PullRequest) =>
        tools.checkout_pull_request(typeof pr === 'number' ? { pr_number: pr } : pr),
      getPullRequestDiff: (pr: PullRequest) =>
        tools.get_pull_request_diff(typeof pr === 'number' ? { pr_number: pr } : pr),
      getConversation: (pr: number | Input<'github-workflow', 'get_conversation'>) =>
        tools.get_conversation(typeof pr === 'number' ? { pr_number: pr } : pr),
    },
    GH_DiscussionService: {
      ready,
      createDiscussion: tools.create_discussion,
      manageDiscussionComment: tools.manage_discussion_comment,
    },
    GH_LabelService: { ready, listLabels: tools.list_labels },
    GH_LocalFileService: {
      ready,
      getIssueById: (number: number | string) =>
        tools.get_local_issue_by_id({ issue_number: String(number) }),
    },
    GH_RepositoryService: { ready, getViewerPermission: tools.get_viewer_permission },
    GH_SyncService: { ready, runFullSync: tools.sync_all },
  };
}
