import { plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Call, Handlers } from '../../core/pipeline/call.ts';
import type { KnowledgeBaseDependencies } from './dependencies.ts';
import type { Projects } from './indexing/projects.ts';
import type { Tables } from './indexing/tables.ts';
import { withProgress } from './indexing/waiting.ts';

const EXAMPLES_PER_CAUSE = 5;
const PROGRESS_MS = 1000;

const PREVIEWS = {
  sync: ['Update the index of', 'Reads the files that have changed.'],
  create: ['Rebuild the index of', 'Reads every file again.'],
  embed: [
    'Embed the index of',
    'Reads the files that have changed, and gives their text to the embedding model.',
  ],
  delete: ['Delete the index of', 'The files are not touched. Searching stops until the next sync.'],
} as const;

export function manageKnowledgeBase(
  projects: Projects,
  { models }: KnowledgeBaseDependencies,
): Handlers<'knowledge-base'>['manage_knowledge_base'] {
  return {
    preview({ action }, { project }) {
      const [subject, text] = PREVIEWS[action];
      return { kind: 'text', subject: `${subject} ${project}`, text };
    },
    async run({ action }, call) {
      if (action === 'delete') {
        const existed = await projects.delete(call.project);
        return {
          message: existed ? `Deleted the index of ${call.project}.` : `${call.project} had no index.`,
        };
      }
      const index = await projects.create(call.project);
      const changes = await withProgress(index, call, index.sync({ rereadAll: action === 'create' }));
      const { files, chunks, skipped } = index.status;
      const tables = await index.tables();
      if (action === 'embed') {
        if (!models.embedder) throw noEmbedder();
        await awaitEmbeddings(tables, files, call);
      }

      const { pendingEmbeddings, refusedEmbeddings } = tables.chunks;
      const examples = [...index.skippedFiles()].map(
        ([cause, all]) => [cause, all.slice(0, EXAMPLES_PER_CAUSE)] as const,
      );
      const means = !models.embedder
        ? 'by keywords; no embedding model is set'
        : pendingEmbeddings > 0
          ? 'by keywords now, and by meaning as embedding goes on'
          : 'by keywords and by meaning';
      const refusal =
        refusedEmbeddings > 0
          ? ` The model refuses ${plural(refusedEmbeddings, 'passage')}, which only keywords find.`
          : '';
      return {
        message: `${plural(files, 'file')} of ${index.root} can be searched ${means}.${refusal}`,
        files,
        chunks,
        ...changes,
        unchanged: files - changes.added - changes.changed,
        skipped,
        skippedFiles: Object.fromEntries(examples),
        pendingEmbeddings,
      };
    },
  };
}

/** Progress continues from the number of files, because MCP requires it to increase. */
async function awaitEmbeddings({ chunks }: Tables, files: number, call: Call): Promise<void> {
  const total = files + chunks.pendingEmbeddings;
  let reported = files;
  const timer = setInterval(() => {
    const done = total - chunks.pendingEmbeddings;
    if (done > reported) call.progress({ progress: (reported = done), total, message: 'Embedding' });
  }, PROGRESS_MS);
  await chunks.embedded(call.signal).finally(() => clearInterval(timer));
}

function noEmbedder(): ToolError {
  return new ToolError(
    'UNAVAILABLE',
    'The project can be searched by keywords, but nothing was embedded: no embedding model is set.',
    'Set "embeddings" in config.json.',
  );
}
