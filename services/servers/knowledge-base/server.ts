import { ToolError } from '../../base/tool-error.ts';
import type { Call, ToolServer } from '../../core/pipeline/call.ts';
import { manageDatabase } from '../../data/store/manage-database.ts';
import { classHierarchy } from './class-hierarchy.ts';
import type { KnowledgeBaseDependencies } from './dependencies.ts';
import { getDocument, listClasses, listDocuments } from './documents.ts';
import type { ProjectIndex } from './indexing/project-index.ts';
import { Projects } from './indexing/projects.ts';
import { OWNER } from './indexing/tables.ts';
import { awaitCurrent } from './indexing/waiting.ts';
import { manageKnowledgeBase } from './manage.ts';
import { answer } from './search/answer.ts';
import { queryReply } from './search/query-reply.ts';
import { type Found, type Question, search } from './search/search.ts';

const DELETED = "The project's index was deleted.";
const REBUILD = 'Call manage_knowledge_base with the action sync to make it again.';

export function createKnowledgeBase(
  context: KnowledgeBaseDependencies,
): ToolServer<'knowledge-base'> & { projects: Projects } {
  const { storage, models, secrets } = context;
  const projects = new Projects(context);

  function indexOf({ project }: Call): ProjectIndex {
    const index = projects.find(project);
    if (!index) throw new ToolError('NOT_FOUND', DELETED, REBUILD);
    return index;
  }

  /** Masks before anything is cut or sent to a model: half a secret would no longer be recognised. */
  async function find(question: Question, call: Call): Promise<Found> {
    const { passages, caveats } = await search(indexOf(call), question, call);
    return {
      passages: passages.map((passage) => ({ ...passage, content: secrets.mask(passage.content) })),
      caveats,
    };
  }

  return {
    name: 'knowledge-base',
    projects,
    close: () => projects.close(),
    tools: {
      healthcheck(_, { project }) {
        const { status, ...health } = storage.health(OWNER);
        const index = projects.statusOf(project);
        const hasFailed = status === 'healthy' && index?.state === 'failed';
        return {
          status: hasFailed ? 'degraded' : status,
          timestamp: new Date().toISOString(),
          ...health,
          index,
        };
      },
      async query_documents(question, call) {
        if (!projects.find(call.project))
          return { results: [], mode: 'keyword', message: `${DELETED} ${REBUILD}` };
        return queryReply(question.query, await find(question, call), call.maxTokens);
      },
      async ask_knowledge_base(question, call) {
        return answer(question.query, await find(question, call), models.chat, call);
      },
      async list_documents(page, call) {
        const index = projects.find(call.project);
        if (!index) return { count: 0, total: 0, documents: [], behind: `${DELETED} ${REBUILD}` };
        const behind = await awaitCurrent(index, call);
        return { ...(await listDocuments(index, page, call.maxTokens)), behind };
      },
      async get_document_by_id({ id }, call) {
        const index = indexOf(call);
        await awaitCurrent(index, call);
        return getDocument(index, id);
      },
      async get_class_hierarchy({ root }, call) {
        const index = indexOf(call);
        const behind = await awaitCurrent(index, call);
        // This result has Neo.mjs's shape, with no field for a warning, so a partial hierarchy
        // would look complete.
        if (behind) throw new ToolError('UNAVAILABLE', behind, 'Call again when the index is current.');
        return classHierarchy(await listClasses(index), root);
      },
      manage_knowledge_base: manageKnowledgeBase(projects, context),
      manage_database: manageDatabase(storage, OWNER),
    },
  };
}
