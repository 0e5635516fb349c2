import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useCallback, useId, useLayoutEffect, useRef } from 'react';

const PAGE_ROWS = 15;

type Key = string | number;

interface VirtualListProps<Item> {
  label: string;
  items: readonly Item[];
  /** Keep it the same function between renders. */
  keyOf: (item: Item) => Key;
  children: (item: Item) => ReactNode;
  /** Every row has this height, in pixels. */
  rowHeight?: number;
  /** Stays at the newest row, until the person scrolls away from it. */
  follow?: boolean;
  selected?: Key;
  /** Makes the list a listbox, which the arrow keys move through. Its rows must then hold no controls. */
  onSelect?: (item: Item) => void;
}

/** Draws only the rows in view. */
export function VirtualList<Item>(props: VirtualListProps<Item>) {
  const { label, items, keyOf, children, rowHeight = 26, follow = false, selected, onSelect } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const isAtEnd = useRef(true);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const virtualizer = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: useCallback(() => rowHeight, [rowHeight]),
    overscan: 8,
  });

  useLayoutEffect(() => {
    if (follow && isAtEnd.current) scroller.current?.scrollTo({ top: items.length * rowHeight });
  }, [follow, items, rowHeight]);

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
      role={onSelect ? 'listbox' : 'list'}
      aria-label={label}
      aria-activedescendant={onSelect && active ? `${id}-${active.index}` : undefined}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        isAtEnd.current = scrollHeight - scrollTop - clientHeight < rowHeight;
      }}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {rows.map(({ index, start, item }) => (
          <div
            key={keyOf(item)}
            id={`${id}-${index}`}
            className="list-item"
            role={onSelect ? 'option' : 'listitem'}
            aria-selected={onSelect && keyOf(item) === selected}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ height: rowHeight, transform: `translateY(${start}px)` }}
            onClick={() => onSelect?.(item)}
          >
            {children(item)}
          </div>
        ))}
      </div>
    </div>
  );
}
