import { type ReactNode, useId } from 'react';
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
  /** Of the second part: pixels as a number, or a share such as "40%". */
  size?: number | string;
  minSizes?: [number, number];
  children: [ReactNode, ReactNode];
}

/** Two parts with a divider that the pointer or the arrow keys move. */
export function Split({ id, orientation, size = '50%', minSizes = [120, 120], children }: SplitProps) {
  const { defaultLayout, onLayoutChanged } = useDefaultLayout({ id, storage: localStorage });
  return (
    <Group orientation={orientation} defaultLayout={defaultLayout} onLayoutChanged={onLayoutChanged}>
      <Panel id={`${id}-first`} className="pane" minSize={minSizes[0]}>
        {children[0]}
      </Panel>
      <Separator className="splitter" aria-label="Resize" />
      <Panel id={`${id}-second`} className="pane" minSize={minSizes[1]} defaultSize={size}>
        {children[1]}
      </Panel>
    </Group>
  );
}
