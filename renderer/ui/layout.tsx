import { type ReactNode, useId, useSyncExternalStore } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';

interface PaneProps {
  title: string;
  /** Controls beside the title. */
  tools?: ReactNode;
  children: ReactNode;
}

/** A titled region that fills its parent. */
export function Pane({ title, tools, children }: PaneProps) {
  const id = useId();
  return (
    <section className="pane" aria-labelledby={id}>
      <header className="toolbar">
        <h2 id={id}>{title}</h2>
        {tools}
      </header>
      {children}
    </section>
  );
}

interface SplitProps {
  /** The key that the person's sizes are remembered under. */
  id: string;
  orientation?: 'horizontal' | 'vertical';
  /** The size of the second part, as a number of pixels or a share such as "40%". */
  size?: number | string;
  minSizes?: [number, number];
  children: [ReactNode, ReactNode];
}

/** Two parts with a divider that the pointer or the arrow keys move. The second may come and go. */
export function Split({ id, orientation, size = '50%', minSizes = [120, 120], children }: SplitProps) {
  const [first, second] = children;
  const panelIds = second ? [`${id}-first`, `${id}-second`] : [`${id}-first`];
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({
    id,
    panelIds,
    storage: localStorage,
    onlySaveAfterUserInteractions: true,
  });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={panelIds[0]} className="pane" minSize={minSizes[0]}>
        {first}
      </Panel>
      {second && (
        <>
          <Separator className="splitter" aria-label="Resize" />
          <Panel id={panelIds[1]} className="pane" minSize={minSizes[1]} defaultSize={size}>
            {second}
          </Panel>
        </>
      )}
    </Group>
  );
}

const NARROW = matchMedia('(width < 1120px)');

function watchWidth(listener: () => void): () => void {
  NARROW.addEventListener('change', listener);
  return () => NARROW.removeEventListener('change', listener);
}

/** A list with its details beside it, or below it in a narrow window. */
export function DetailsSplit({ id, children }: Pick<SplitProps, 'id' | 'children'>) {
  const isNarrow = useSyncExternalStore(watchWidth, () => NARROW.matches);
  const layout: Omit<SplitProps, 'children'> = isNarrow
    ? { id: `${id}-narrow`, orientation: 'vertical', size: '65%', minSizes: [84, 120] }
    : { id, size: '42%', minSizes: [200, 220] };
  return (
    <Split key={layout.id} {...layout}>
      {children}
    </Split>
  );
}

/** A titled part of a longer page. */
export function Section({ title, note, children }: { title: string; note?: ReactNode; children: ReactNode }) {
  return (
    <section className="stack">
      <header>
        <h3>{title}</h3>
        {note && <p className="muted">{note}</p>}
      </header>
      {children}
    </section>
  );
}

/** A panel that is one scrolling column of sections. */
export function Page({ children, ...pane }: PaneProps) {
  return (
    <Pane {...pane}>
      <div className="scroll">
        <div className="page">{children}</div>
      </div>
    </Pane>
  );
}
