import type { Input } from '../../../core/catalog/operations.ts';
import { type Channel, healthService, toolsOf } from '../tools.ts';

type Backup = Omit<Input<'memory-core', 'manage_database_backup'>, 'action'>;

export function memoryServices(channel: Channel) {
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
