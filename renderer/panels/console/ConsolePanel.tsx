import { ArrowDownToLine, Eraser, SquareTerminal } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { create } from 'zustand';
import type { ConsoleLevel } from '../../../client/protocol.ts';
import type { Clearing, ConsoleFilter } from '../../../electron/features/console.ts';
import { useFeed } from '../../host.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { SearchField, Segmented, Select } from '../../ui/fields.tsx';
import { counted } from '../../ui/format.ts';
import { EmptyState } from '../../ui/labels.tsx';
import { Pane, Split } from '../../ui/layout.tsx';
import { ConsoleLine, ConsoleLineDetails } from './ConsoleLine.tsx';
import type { ConsoleRow } from './fold.ts';
import { useConsoleRows } from './useConsoleRows.ts';

const LEVELS = [
  { value: 'all', label: 'All' },
  { value: 'info', label: 'Logs' },
  { value: 'warn', label: 'Warnings' },
  { value: 'error', label: 'Errors' },
] as const;

type Level = (typeof LEVELS)[number]['value'];

const TYPES: Record<Level, ConsoleLevel[] | undefined> = {
  all: undefined,
  info: ['log', 'info'],
  warn: ['warn'],
  error: ['error'],
};

interface View {
  level: Level;
  /** The chosen session stays selectable after it ends, because its lines outlive a reload. */
  session?: { value: string; label: string };
  text: string;
  clearings: Clearing[];
}

const useView = create<View>(() => ({ level: 'all', text: '', clearings: [] }));
const keyOf = ({ seq }: ConsoleRow): number => seq;
const propsOf = (row: ConsoleRow) => ({ ...row, at: row.timestamp, level: row.type });

/** Whether all that passes one filter also passes another. */
const isWithin = (inner: ConsoleFilter, { levels, sessionId, text }: ConsoleFilter): boolean =>
  (levels ?? inner.levels) === inner.levels &&
  (sessionId ?? inner.sessionId) === inner.sessionId &&
  inner.text.includes(text);

export function ConsolePanel() {
  const { level, session, text, clearings } = useView();
  const [selected, setSelected] = useState<ConsoleRow>();
  const [isAway, setAway] = useState(false);
  const [jumps, setJumps] = useState(0);
  // Lines that are being read must not be pushed out by a flood, so none are fetched meanwhile.
  const isHeld = useRef(false);
  const filter = useMemo(
    () => ({ levels: TYPES[level], sessionId: session?.value, text }),
    [level, session, text],
  );
  const { rows, unlisted, dropped } = useConsoleRows(filter, clearings, isHeld);

  const hold = (held: boolean): void => setAway((isHeld.current = held));
  const restart = (change: Partial<View> = {}): void => {
    useView.setState(change);
    hold(false);
    setJumps(jumps + 1);
  };

  const connected = (useFeed('apps.sessions') ?? []).map(({ sessionId, appName, pageId }) => ({
    value: sessionId,
    label: `${appName} · ${pageId ?? sessionId.slice(-4)}`,
  }));
  const sessions =
    session && !connected.some(({ value }) => value === session.value) ? [...connected, session] : connected;
  const clear = (): void => {
    const last = rows?.at(-1);
    const earlier = clearings.filter((clearing) => !isWithin(clearing, filter));
    if (last) restart({ clearings: [...earlier, { ...filter, through: last.lastSeq }] });
  };

  const tools = (
    <>
      <Segmented label="Level" choices={LEVELS} value={level} onChange={(next) => restart({ level: next })} />
      <Select
        label="Session"
        choices={[{ value: '', label: 'All sessions' }, ...sessions]}
        value={session?.value ?? ''}
        onChange={(id) => restart({ session: sessions.find(({ value }) => value === id) })}
      />
      <SearchField label="Filter lines" value={text} onChange={(next) => restart({ text: next })} />
      <span className="grow" />
      {isAway && (
        <Button icon={ArrowDownToLine} onClick={() => restart()}>
          Follow
        </Button>
      )}
      <IconButton icon={Eraser} label="Clear the view" onClick={clear} />
    </>
  );
  return (
    <Pane title="Console" tools={tools}>
      {unlisted + dropped > 0 && (
        <p className="muted search-note" role="status">
          {unlisted > 0 &&
            `A filter can find ${counted(unlisted, 'older line')} that this list has no room for. `}
          {dropped > 0 && `${counted(dropped, 'older line')} had to be dropped, and may be in the Timeline. `}
          Errors are kept longest.
        </p>
      )}
      <Split id="console" orientation="vertical" size="32%">
        {rows?.length === 0 ? (
          <EmptyState
            icon={SquareTerminal}
            title={level === 'all' && !session && !text ? 'Nothing logged yet' : 'No line matches'}
          >
            What connected apps and their servers log shows here, and stays across reloads.
          </EmptyState>
        ) : (
          <VirtualList
            key={jumps}
            label="Console lines"
            items={rows ?? []}
            keyOf={keyOf}
            rowHeight={24}
            follow
            selected={selected?.seq}
            onSelect={setSelected}
            onScroll={({ below }) => hold(below > 0)}
          >
            {(row) => <ConsoleLine {...propsOf(row)} />}
          </VirtualList>
        )}
        {selected && <ConsoleLineDetails {...propsOf(selected)} onClose={() => setSelected(undefined)} />}
      </Split>
    </Pane>
  );
}
