import { ChevronDown, ChevronRight } from 'lucide-react';
import { type KeyboardEvent, useCallback, useMemo } from 'react';
import { invoke } from '../../host.ts';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { visible } from '../../ui/format.ts';
import { Notice } from '../../ui/labels.tsx';
import { setCollapsed, useInspector } from './state.ts';
import { rowsOf, type TreeRow } from './tree-rows.ts';
import { usePolled } from './usePolled.ts';

const INDENT = 14;
const DEEPEST_INDENT = 20;

const idOf = ({ node }: TreeRow): string => node.id;

export function ComponentTree({ sessionId, search }: { sessionId: string; search: string }) {
  const { componentId, collapsed } = useInspector();
  const { value, error } = usePolled(useCallback(() => invoke('inspector.tree', sessionId), [sessionId]));
  const rows = useMemo(
    () => (value?.tree ? rowsOf(value.tree, collapsed, search) : []),
    [value, collapsed, search],
  );
  if (error) return <Notice tone="danger">{error}</Notice>;
  if (rows.length === 0)
    return <p className="padded muted">{value ? 'No component matches.' : 'Reading the app…'}</p>;

  const select = ({ node }: TreeRow): void => {
    useInspector.setState({ componentId: node.id });
    // A component that draws nothing cannot be highlighted, so a failure is ignored.
    invoke('inspector.highlight', sessionId, node.id).catch(() => undefined);
  };
  const fold = ({ key }: KeyboardEvent): void => {
    if (componentId && (key === 'ArrowLeft' || key === 'ArrowRight'))
      setCollapsed(componentId, key === 'ArrowLeft');
  };
  return (
    <div className="pane" onKeyDown={fold}>
      <VirtualList label="Components" items={rows} keyOf={idOf} selected={componentId} onSelect={select}>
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
