import { ToolError } from '../../base/tool-error.ts';
import type { Args } from '../../core/catalog/operations.ts';
import type { Handlers } from '../../core/pipeline/call.ts';
import { eq, EVERY_ROW, oneOf } from '../../data/store/sql.ts';
import type { Archive } from './archive.ts';
import type { MemoryCore } from './memory-core.ts';
import { counted, titleOf } from './views.ts';

const PREVIEWED = 10;

export function eraseTools(core: MemoryCore) {
  return {
    delete_memory: {
      async preview(args, call) {
        const { memories, summaries } = await findDoomed(await core.archiveOf(call), args);
        const lines = [...memories.map(titleOf), ...summaries.map(({ title }) => `Summary: ${title}`)];
        const more = lines.length > PREVIEWED ? [`and ${lines.length - PREVIEWED} more`] : [];
        return {
          kind: 'text',
          subject: `Erase ${countedTogether(memories.length, summaries.length)}`,
          text: [...lines.slice(0, PREVIEWED), ...more].join('\n'),
        };
      },
      async run(args, call) {
        const archive = await core.archiveOf(call);
        return archive.edit(async () => {
          const { memories, summaries } = await findDoomed(archive, args);
          const doomed = oneOf(
            'id',
            [...memories, ...summaries].map(({ id }) => id),
          );
          // Both tables are scrubbed even if nothing matches, because an earlier erasure may have
          // been interrupted before its scrub.
          const deletedSummaries = (await (await archive.open('summaries')).erase(doomed)).length;
          const deleted = (await (await archive.open('memories')).erase(doomed)).length;
          if (deleted + deletedSummaries === 0) {
            throw new ToolError(
              'NOT_FOUND',
              `This repository has no ${args.id ? 'memory' : 'conversation'} "${args.id ?? args.sessionId}".`,
              'Find it with query_raw_memories or list_conversations.',
            );
          }
          await (await archive.frontier()).delete(doomed);
          const message = `Erased ${countedTogether(deleted, deletedSummaries)}. Backup files are unchanged.${archive.noteOnDamagedFiles()}`;
          return { deleted, deletedSummaries, message };
        });
      },
    },

    delete_all_summaries: {
      async preview(_, call) {
        const archive = await core.archiveOf(call);
        const count = await (await archive.open('summaries')).count();
        return {
          kind: 'text',
          subject: `Erase ${counted(count, 'summaries')}`,
          text: `All of ${archive.name}. Memories stay.`,
        };
      },
      async run(_, call) {
        const archive = await core.archiveOf(call);
        const { length } = await archive.edit(async () => (await archive.open('summaries')).erase(EVERY_ROW));
        return {
          deleted: length,
          message: length > 0 ? `Erased ${counted(length, 'summaries')}.` : 'There were no summaries.',
        };
      },
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}

/**
 * Finds what to erase. That includes the conversation's summary, which may quote any of its
 * memories.
 */
async function findDoomed(archive: Archive, { id, sessionId }: Args<'memory-core', 'delete_memory'>) {
  const where = id ? eq('id', id) : sessionId && eq('sessionId', sessionId);
  if (!where || (id && sessionId)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      'Give either id or sessionId.',
      'A sessionId erases a whole conversation.',
    );
  }
  const memories = await (await archive.open('memories')).select({ where });
  const [first] = memories;
  const summaries = await (
    await archive.open('summaries')
  ).select({ where: first ? eq('sessionId', first.sessionId) : where });
  return { memories, summaries };
}

function countedTogether(memories: number, summaries: number): string {
  const parts = [counted(memories, 'memories'), counted(summaries, 'summaries')];
  return parts.filter((part) => !part.startsWith('0')).join(' and ') || 'nothing';
}
