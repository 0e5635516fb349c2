import { once } from 'node:events';
import { withDeadline } from '../../base/async/signals.ts';
import { shrink } from '../../base/text/shrink.ts';
import { plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Agent } from '../../core/agents/agent.ts';
import { owns } from '../../core/agents/ownership.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { ToolSet } from '../../core/catalog/tool-sets.ts';
import type { Call, Handlers } from '../../core/pipeline/call.ts';
import { asImage } from '../../core/pipeline/replies.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Note, NoteContext, Notes } from './notes.ts';

const TOOL = 'wait_for_note';
const CHARACTERS_PER_TOKEN = 2.5;

interface Dependencies {
  notes: Notes;
  policy: Pick<Policy, 'decide'>;
}

function waitingFor({ notes, policy }: Dependencies, agent: Agent): Note[] {
  if (agent.paused) return [];
  return notes.list().filter(({ takenBy, to = agent.name, app }) => {
    if (takenBy !== undefined || to !== agent.name) return false;
    return policy.decide({ agent: agent.name, tool: TOOL, effect: 'read', app }, agent.copyOf) !== 'deny';
  });
}

/** What to add to an agent's reply if notes have come since its last one. */
export function noteNotice(context: Dependencies, agent: Agent, set: ToolSet): string | undefined {
  const fresh = set.has(TOOL) ? waitingFor(context, agent).filter(({ told }) => !told.has(agent.name)) : [];
  if (fresh.length === 0) return undefined;
  for (const { told } of fresh) told.add(agent.name);
  const isListed = set.listed.some(([{ name }]) => name === TOOL);
  const otherWay = ` If you cannot, use run_script: return tools.${TOOL}({picture: false}).`;
  return `The person has left ${plural(fresh.length, 'note')} on the page. Call ${TOOL} to read what they want.${isListed ? '' : otherWay}`;
}

export function noteTools(context: Dependencies): Pick<Handlers<'host'>, typeof TOOL | 'answer_note'> {
  const { notes } = context;

  function takenNote(id: string, agent: Agent): Note {
    const note = notes.find(id);
    if (note?.takenBy === agent.name) return note;
    throw new ToolError(
      'NOT_FOUND',
      `You have taken no note "${id}", or the person has removed it.`,
      `${TOOL} gives the next note with its noteId.`,
    );
  }

  async function take(timeoutMs: number, call: Call): Promise<Note | undefined> {
    const giveUpAt = performance.now() + timeoutMs;
    for (;;) {
      const [note] = waitingFor(context, call.agent);
      if (note) {
        await call.reach(note.app);
        call.signal.throwIfAborted();
        // Another agent may have taken it meanwhile.
        if (!waitingFor(context, call.agent).includes(note)) continue;
        notes.update(note, { takenBy: call.agent.name });
        return note;
      }
      const left = giveUpAt - performance.now();
      if (left <= 0) return undefined;
      await withDeadline(left, call.signal, (signal) => once(notes, 'changed', { signal })).catch(() =>
        call.signal.throwIfAborted(),
      );
    }
  }

  return {
    async wait_for_note({ noteId, timeoutMs, picture = true }, call) {
      const note = noteId === undefined ? await take(timeoutMs, call) : takenNote(noteId, call.agent);
      if (!note) return { status: 'none', hint: 'No note came. Call again to go on waiting.' };
      const reply = replyOf(note, call);
      return picture && note.picture ? asImage({ ...reply, ...note.picture }) : reply;
    },

    answer_note({ noteId, text }, { agent }) {
      notes.update(takenNote(noteId, agent), { answer: text });
      return { success: true };
    },
  };
}

function replyOf(note: Note, { agent, maxTokens }: Call): Result<'host', 'wait_for_note'> {
  const { id, text, tab, sessionId, context } = note;
  const isReachable = !tab || owns(agent, tab);
  const elements = context.elements?.map(({ ref, ...element }) =>
    isReachable ? { ...element, ref } : element,
  );
  const hints = [
    !tab && "There is no picture, because the page is in the developer's own browser.",
    !isReachable && 'The tab is not yours. Open its url with open_page to work on it.',
    'Tell the person what you did with answer_note.',
  ];
  return {
    status: 'note',
    noteId: id,
    text,
    ...(isReachable && { pageId: tab?.pageId, sessionId }),
    ...(shrink({ ...context, elements }, maxTokens * CHARACTERS_PER_TOKEN) as NoteContext),
    hint: hints.filter(Boolean).join(' '),
  };
}
