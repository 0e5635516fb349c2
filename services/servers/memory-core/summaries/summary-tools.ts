import { fitItems } from '../../../base/text/token-budget.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { and, eqIfGiven } from '../../../data/store/sql.ts';
import type { MemoryCore } from '../memory-core.ts';
import { pageFacts } from '../paging.ts';
import { summaryView } from '../views.ts';
import { summarize } from './summarize.ts';

export function summaryTools(core: MemoryCore) {
  return {
    summarize_sessions: {
      preview({ sessionId, summary }) {
        if (summary)
          return { kind: 'text', subject: 'Save a summary', text: summary, editableArgument: 'summary' };
        const { model } = core.host.models.chat;
        return {
          kind: 'text',
          subject: `Summarize ${sessionId ?? 'conversations without a current summary'}`,
          text: model
            ? `Their text is sent to ${model}.`
            : 'Sentences are taken from each. Nothing is sent anywhere.',
        };
      },
      run: (args, call) => summarize(core, args, call),
    },

    async get_all_summaries({ limit, offset, category, sessionId }, call) {
      const archive = await core.archiveOf(call);
      const where = and(eqIfGiven('category', category), eqIfGiven('sessionId', sessionId));
      const all = await (await archive.open('summaries')).select({ where, columns: ['id', 'timestamp'] });
      all.sort((a, b) => b.timestamp - a.timestamp || a.id.localeCompare(b.id));
      const rows = await archive.get(
        'summaries',
        all.slice(offset, offset + limit).map(({ id }) => id),
      );
      const summaries = fitItems(rows.map(summaryView), call.maxTokens);
      return { ...pageFacts(summaries, offset, all.length), summaries };
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}
