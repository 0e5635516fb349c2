import { Database } from 'lucide-react';
import { useCallback } from 'react';
import { invoke, type Returned } from '../../host.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { visible } from '../../ui/format.ts';
import { Badge, EmptyState, Notice } from '../../ui/labels.tsx';
import { Pane, Split } from '../../ui/layout.tsx';
import { Values } from './Values.tsx';
import { noteEdit, useInspector } from './state.ts';
import { usePolled } from './usePolled.ts';

const idOf = ({ id }: { id: string }): string => id;

export function Stores({ sessionId }: { sessionId: string }) {
  const wanted = useInspector(({ storeId }) => storeId);
  const { value, error } = usePolled(useCallback(() => invoke('inspector.stores', sessionId), [sessionId]));
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (!value) return null;
  const selected = value.find(({ id }) => id === wanted) ?? value[0];
  if (!selected) {
    return (
      <EmptyState icon={Database} title="No stores">
        Redux, Zustand, TanStack Query, Jotai, Pinia and context show up here once the app uses them.
      </EmptyState>
    );
  }

  return (
    <Split id="inspector-stores" size="65%">
      <VirtualList
        label="Stores"
        items={value}
        keyOf={idOf}
        selected={selected.id}
        onSelect={({ id }) => useInspector.setState({ storeId: id })}
      >
        {({ id, kind }) => (
          <div className="entry">
            <span className="mono truncate grow">{visible(id)}</span>
            <Badge>{kind}</Badge>
          </div>
        )}
      </VirtualList>
      <StoreState key={selected.id} sessionId={sessionId} {...selected} />
    </Split>
  );
}

function StoreState({
  sessionId,
  id,
  kind,
  isWritable,
}: Returned<'inspector.stores'>[number] & { sessionId: string }) {
  const { value, error } = usePolled(
    useCallback(() => invoke('inspector.store', sessionId, id, kind), [sessionId, id, kind]),
  );
  const write = (path: string, next: unknown) =>
    noteEdit(sessionId, path, invoke('inspector.writeStore', sessionId, id, path, next));
  return (
    <Pane title={id}>
      <div className="scroll padded" role="group" aria-label="Values" tabIndex={0}>
        {error && <Notice>{error}</Notice>}
        {value !== undefined && <Values value={value} onEdit={isWritable ? write : undefined} />}
      </div>
    </Pane>
  );
}
