import { ChevronLeft, ChevronRight, ScrollText, Trash2 } from 'lucide-react';
import { useCallback, useState } from 'react';
import { callTool, invoke } from '../../host.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { counted } from '../../ui/format.ts';
import { Notice } from '../../ui/labels.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { MemoryCard, SummaryCard } from './Cards.tsx';
import { type Selection, useMemory } from './store.ts';

const PAGE = 50;

interface Props {
  project: string;
  selection: Selection;
  version?: number;
}

export function Conversation({ project, selection: { sessionId, memoryId }, version }: Props) {
  const [chosenOffset, setOffset] = useState<number>();
  const [isSummarizing, setSummarizing] = useState(false);
  const load = useCallback(async () => {
    const place = memoryId ? ((await invoke('memory.placeOf', project, memoryId)) ?? 0) : 0;
    const readPage = async (index: number) => {
      const offset = index - (index % PAGE);
      return {
        ...(await callTool(
          'memory-core',
          'get_session_memories',
          { sessionId, offset, limit: PAGE },
          project,
        )),
        offset,
      };
    };
    const [page, { summaries }] = await Promise.all([
      readPage(chosenOffset ?? place),
      callTool('memory-core', 'get_all_summaries', { sessionId }, project),
    ]);
    // The last memory of the last page may have been erased.
    const isPastEnd = page.offset > 0 && page.offset >= page.total;
    return { ...(isPastEnd ? await readPage(Math.max(0, page.total - 1)) : page), summaries };
  }, [project, sessionId, memoryId, chosenOffset]);
  const { value, error } = useLoaded(load, version);
  if (!value) return error ? <Notice tone="danger">{error}</Notice> : null;

  const { memories, summaries, offset, total, nextOffset } = value;
  const summarize = async (): Promise<void> => {
    setSummarizing(true);
    const call = callTool('memory-core', 'summarize_sessions', { sessionId }, project);
    const { note } = await call.finally(() => setSummarizing(false));
    if (note) toast(note);
  };
  const what = `this conversation, with its ${counted(total, 'memory', 'memories')} and its summary`;

  return (
    <section className="pane" aria-label="Conversation">
      <header className="toolbar">
        <span className="mono muted truncate grow">{sessionId}</span>
        {(offset > 0 || nextOffset) && (
          <>
            <IconButton
              icon={ChevronLeft}
              label="Earlier memories"
              disabled={offset === 0}
              onClick={() => setOffset(offset - PAGE)}
            />
            <span className="numeric muted">
              {offset + 1}–{offset + memories.length} of {total}
            </span>
            <IconButton
              icon={ChevronRight}
              label="Later memories"
              disabled={!nextOffset}
              onClick={() => setOffset(nextOffset)}
            />
          </>
        )}
        <Button
          icon={ScrollText}
          disabled={isSummarizing || total === 0}
          onClick={() => attempt(summarize())}
        >
          {isSummarizing ? 'Summarizing…' : 'Summarize'}
        </Button>
        <IconButton
          icon={Trash2}
          label="Erase the conversation"
          onClick={() => useMemory.setState({ erasure: { project, what, target: { sessionId } } })}
        />
      </header>
      <div key={offset} className="scroll padded memory-cards">
        {summaries.map((summary) => (
          <SummaryCard key={summary.id} project={project} summary={summary} total={total} />
        ))}
        {memories.map((memory) => (
          <MemoryCard key={memory.id} project={project} memory={memory} isFound={memory.id === memoryId} />
        ))}
      </div>
    </section>
  );
}
