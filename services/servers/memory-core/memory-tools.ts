import { randomUUID } from 'node:crypto';
import { fitItems } from '../../base/text/token-budget.ts';
import type { Handlers } from '../../core/pipeline/call.ts';
import { oneOf } from '../../data/store/sql.ts';
import type { MemoryCore } from './memory-core.ts';
import { pageFacts } from './paging.ts';
import { requireRoom } from './records.ts';
import { isoTime, memoryView, titleOf } from './views.ts';

export function memoryTools(core: MemoryCore) {
  // Timestamps never go below this, so that a clock that is set back cannot reorder a conversation.
  let latest = 0;

  return {
    add_memory: {
      preview: ({ prompt, thought, response }) => ({
        kind: 'text',
        subject: 'Save a memory',
        text: [prompt, thought, response].filter(Boolean).join('\n\n'),
      }),
      async run({ prompt, thought, response, toolsUsed, ...details }, call) {
        requireRoom(prompt.length + thought.length + response.length);
        const metadata = {
          prompt,
          thought,
          response,
          timestamp: (latest = Math.max(latest, Date.now())),
          type: 'agent-interaction',
          agent: call.agent.name,
          ...details,
          sessionId: details.sessionId ?? core.sessionOf(call),
          toolsUsed: toolsUsed && JSON.stringify(toolsUsed),
        };
        const memory = core.rowMaker(call)('memories', { id: randomUUID(), metadata });
        await (await core.archiveOf(call)).add(memory);
        const { id, sessionId, timestamp } = memory;
        return { id, sessionId, timestamp: isoTime(timestamp), message: 'Memory saved.' };
      },
    },

    async get_session_memories({ sessionId, limit, offset }, call) {
      const archive = await core.archiveOf(call);
      const turns = (await archive.conversations()).turnsOf(sessionId);
      const ids = turns.slice(offset, offset + limit).map(({ id }) => id);
      const memories = fitItems((await archive.get('memories', ids)).map(memoryView), call.maxTokens);
      return { sessionId, ...pageFacts(memories, offset, turns.length), memories };
    },

    async list_conversations({ limit, offset }, call) {
      const archive = await core.archiveOf(call);
      const all = (await archive.conversations()).latestFirst();
      const page = all.slice(offset, offset + limit);
      const where = oneOf(
        'sessionId',
        page.map(({ sessionId }) => sessionId),
      );
      const summaries = await (
        await archive.open('summaries')
      ).select({ where, columns: ['sessionId', 'title'] });
      const titles = new Map(summaries.map(({ sessionId, title }) => [sessionId, title]));
      const openers = await archive.get(
        'memories',
        page.map(({ first }) => first.id),
      );
      const openings = new Map(openers.map((memory) => [memory.sessionId, titleOf(memory)]));
      const listed = page.map(({ sessionId, turns, first, last }) => ({
        sessionId,
        title: titles.get(sessionId) || (openings.get(sessionId) ?? sessionId),
        memoryCount: turns.length,
        startedAt: isoTime(first.timestamp),
        endedAt: isoTime(last.timestamp),
        summarized: titles.has(sessionId),
      }));
      const conversations = fitItems(listed, call.maxTokens);
      return { ...pageFacts(conversations, offset, all.length), conversations };
    },
  } satisfies Partial<Handlers<'memory-core'>>;
}
