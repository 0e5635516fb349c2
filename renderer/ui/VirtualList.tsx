import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useId, useLayoutEffect, useRef } from 'react';

const PAGE_ROWS = 15;

const ROLES = {
  list: { list: 'list', row: 'listitem', cell: undefined },
  listbox: { list: 'listbox', row: 'option', cell: undefined },
  grid: { list: 'grid', row: 'row', cell: 'gridcell' },
};

type Key = string | number;

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** This must be the same function on every render. */
  keyOf: (item: Item) => Key;
  children: (item: Item) => ReactNode;
  /** Every row has this height, in pixels. */
  rowHeight?: number;
  /** Stays at the newest row, until the person scrolls away from it. */
  follow?: boolean;
  selected?: Key;
  /** Scrolls to the selected row whenever another is selected. */
  revealsSelected?: boolean;
  /** Makes the list a listbox, which the arrow keys move through. */
  onSelect?: (item: Item) => void;
  /** Makes the list an ARIA grid, because a listbox option must not contain buttons. */
  hasControls?: boolean;
  /** Called after each scroll with the number of rows that are out of view at either end. */
  onScroll?: (hidden: { above: number; below: number }) => void;
}

/** Draws only the rows in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
  const {
    label,
    items,
    keyOf,
    children,
    rowHeight = 26,
    follow = false,
    selected,
    onSelect,
    onScroll,
  } = props;
  const roles = ROLES[onSelect ? (props.hasControls ? 'grid' : 'listbox') : 'list'];
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: useCallback(() => rowHeight, [rowHeight]),
    overscan: 4,
  });

  const previous = useRef(items);
  useLayoutEffect(() => {
    const list = scroller.current;
    const before = previous.current;
    previous.current = items;
    if (!list || !follow) return;
    if (isAtEnd.current) {
      list.scrollTop = items.length * rowHeight;
      return;
    }
    // The rows being read stay put while old ones are dropped above them.
    const top = Math.floor(list.scrollTop / rowHeight);
    const anchor = before[top];
    const moved = anchor === undefined ? -1 : items.findIndex((item) => keyOf(item) === keyOf(anchor));
    if (moved !== -1) list.scrollTop += (moved - top) * rowHeight;
  }, [follow, items, keyOf, rowHeight]);

  // A row may be selected from outside, also before it is in the list.
  const revealed = useRef<Key>(undefined);
  useLayoutEffect(() => {
    if (!props.revealsSelected || selected === undefined || selected === revealed.current) return;
    const index = items.findIndex((item) => keyOf(item) === selected);
    const list = scroller.current;
    if (index === -1 || !list) return;
    revealed.current = selected;
    const top = index * rowHeight;
    if (top < list.scrollTop || top + rowHeight > list.scrollTop + list.clientHeight)
      list.scrollTop = top - (list.clientHeight - rowHeight) / 2;
  }, [props.revealsSelected, items, keyOf, rowHeight, selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: PAGE_ROWS,
      PageUp: -PAGE_ROWS,
      End: Infinity,
      Home: -Infinity,
    };
    const step = steps[event.key];
    if (!onSelect || step === undefined) return;
    event.preventDefault();
    const current = items.findIndex((item) => keyOf(item) === selected);
    const from = current === -1 && follow ? items.length : current;
    const index = Math.max(0, Math.min(items.length - 1, from + step));
    const item = items[index];
    if (item === undefined) return;
    onSelect(item);
    virtualizer.scrollToIndex(index);
  };

  const rows = virtualizer
    .getVirtualItems()
    .map(({ index, start }) => ({ index, start, item: items[index] as Item }));
  const active = rows.find(({ item }) => keyOf(item) === selected);
  return (
    <div
      ref={scroller}
      className="virtual-list scroll"
      role={roles.list}
      aria-label={label}
      aria-activedescendant={onSelect && active ? `${id}-${active.index}` : undefined}
      aria-rowcount={roles.cell ? items.length : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        const below = Math.floor(Math.max(0, scrollHeight - scrollTop - clientHeight) / rowHeight);
        isAtEnd.current = below === 0;
        onScroll?.({ above: Math.floor(scrollTop / rowHeight), below });
      }}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start, item }) => (
          <div
            // Keying by index reuses rows, which is cheaper in a flood. Rows with buttons must stay
            // with their item.
            key={props.hasControls ? keyOf(item) : index}
            id={`${id}-${index}`}
            className="list-item"
            role={roles.row}
            aria-selected={onSelect && keyOf(item) === selected}
            {...(roles.cell
              ? { 'aria-rowindex': index + 1 }
              : { 'aria-posinset': index + 1, 'aria-setsize': items.length })}
            style={{ height: rowHeight, transform: `translateY(${start}px)` }}
            onClick={() => onSelect?.(item)}
          >
            {roles.cell ? <div role={roles.cell}>{children(item)}</div> : children(item)}
          </div>
        ))}
      </div>
    </div>
  );
}
