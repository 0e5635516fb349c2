import { type Channel, healthService, toolsOf } from '../tools.ts';

export function knowledgeServices(channel: Channel) {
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
