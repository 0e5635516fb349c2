import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, useCallback, useEffect, useMemo } from 'react';
import { invoke } from '../../host.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { visible } from '../../ui/format.ts';
import { Notice } from '../../ui/labels.tsx';
import { type Session, setCollapsed, useInspector } from './state.ts';
import { nodeAt, trailTo } from './trail.ts';
import { rowsOf, type TreeRow } from './tree-rows.ts';
import { usePolled } from './usePolled.ts';

const INDENT = 14;
const DEEPEST_INDENT = 20;

const idOf = ({ node }: TreeRow): string => node.id;

export function ComponentTree({ app, search }: { app: Session; search: string }) {
  const { sessionId } = app;
  const { selection, collapsed } = useInspector();
  const componentId = selection?.sessionId === sessionId ? selection.componentId : undefined;
  const isSearching = search !== '';
  const { value, error } = usePolled(
    useCallback(() => invoke('inspector.tree', sessionId, isSearching), [sessionId, isSearching]),
  );
  const rows = useMemo(() => (value ? rowsOf(value, collapsed, search) : []), [value, collapsed, search]);

  useEffect(() => {
    if (!value || !selection) return;
    if (selection.sessionId === sessionId) {
      const trail = selection.trail ? undefined : trailTo(selection.componentId, [value]);
      if (trail) useInspector.setState({ selection: { ...selection, trail } });
      return;
    }
    const { trail = [] } = selection;
    const node = nodeAt(trail, [value]);
    if (node)
      useInspector.setState({ selection: { sessionId, componentId: node.id, trail }, collapsed: new Set() });
  }, [value, selection, sessionId]);

  if (error) return <Notice tone="danger">{error}</Notice>;
  if (rows.length === 0)
    return <p className="padded muted">{value ? 'No component matches.' : 'Reading the app…'}</p>;

  const select = ({ node }: TreeRow): void => {
    useInspector.setState({ app, selection: { sessionId, componentId: node.id } });
    // A component that draws nothing cannot be highlighted, so a failure is ignored.
    invoke('inspector.highlight', sessionId, node.id).catch(() => undefined);
  };
  const fold = ({ key }: KeyboardEvent): void => {
    if (componentId && (key === 'ArrowLeft' || key === 'ArrowRight'))
      setCollapsed(componentId, key === 'ArrowLeft');
  };
  return (
    <div className="pane" onKeyDown={fold}>
      <VirtualList
        label="Components"
        items={rows}
        keyOf={idOf}
        selected={componentId}
        revealsSelected
        onSelect={select}
      >
        {(row) => <Row {...row} />}
      </VirtualList>
    </div>
  );
}

function Row({ node, depth, isOpen }: TreeRow) {
  const Twisty = isOpen ? ChevronDown : ChevronRight;
  return (
    <div className="entry tree-row" style={{ paddingLeft: 8 + Math.min(depth, DEEPEST_INDENT) * INDENT }}>
      <span className="twisty">{node.items && <Twisty onClick={() => setCollapsed(node.id, isOpen)} />}</span>
      <span className="mono tree-name">{visible(node.className)}</span>
      {node.key !== undefined && <span className="mono muted">key={visible(node.key)}</span>}
      {node.text && <span className="truncate muted">{visible(node.text)}</span>}
    </div>
  );
}
