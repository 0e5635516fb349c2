import { Brain, SearchX } from 'lucide-react';
import { useCallback } from 'react';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { type Choice, SearchField, Segmented } from '../../ui/fields.tsx';
import { EmptyState, Notice } from '../../ui/labels.tsx';
import { Split } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { useSettled } from '../../ui/useSettled.ts';
import { Conversation } from './Conversation.tsx';
import { type Entry, loadEntries } from './entries.ts';
import { useMemory, type View } from './store.ts';

const VIEWS: Choice<View>[] = [
  { value: 'conversations', label: 'Conversations' },
  { value: 'summaries', label: 'Summaries' },
];
const HOW_TO_BEGIN = {
  conversations: 'What agents save with add_memory shows here, for every worktree of this repository.',
  summaries: 'Open a conversation to summarize it, or let an agent call summarize_sessions.',
};

const keyOf = ({ key }: Entry): string => key;

/** Loads again whenever `version` changes. */
export function Browse({ project, version }: { project: string; version?: number }) {
  const { view, query: typed, selection } = useMemory();
  const query = useSettled(typed.trim());
  const load = useCallback(() => loadEntries(project, view, query), [project, view, query]);
  const { value: { entries, note } = {}, error } = useLoaded(load, version);
  const selected = entries?.find(({ key }) => key === selection?.key) ?? entries?.[0];

  return (
    <>
      <div className="toolbar search-bar">
        <Segmented
          label="Show"
          value={view}
          choices={VIEWS}
          onChange={(value) => useMemory.setState({ view: value })}
        />
        <SearchField
          label={view === 'summaries' ? 'Search summaries' : 'Search memories'}
          value={typed}
          onChange={(value) => useMemory.setState({ query: value, selection: undefined })}
        />
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
      {note && <p className="muted search-note">{note}</p>}
      {entries && selected && (
        <Split id="memory" size="62%" minSizes={[180, 260]}>
          <VirtualList
            label={query ? 'Results' : view === 'summaries' ? 'Summaries' : 'Conversations'}
            items={entries}
            keyOf={keyOf}
            rowHeight={48}
            selected={selected.key}
            onSelect={(entry) => useMemory.setState({ selection: entry })}
          >
            {({ title, detail }) => (
              <div className="search-hit">
                <span className="truncate">{title}</span>
                <span className="truncate muted">{detail}</span>
              </div>
            )}
          </VirtualList>
          <Conversation key={selected.key} project={project} selection={selected} version={version} />
        </Split>
      )}
      {entries?.length === 0 &&
        (query ? (
          <EmptyState icon={SearchX} title="No results" />
        ) : (
          <EmptyState icon={Brain} title={`No ${view} yet`}>
            {HOW_TO_BEGIN[view]}
          </EmptyState>
        ))}
    </>
  );
}
