import { ArrowLeftRight, CircleAlert, Download, FlaskConical, History, X } from 'lucide-react';
import { useMemo, useState } from 'react';
import { create } from 'zustand';
import type { PageRequest, TimelineFilter } from '../../../services/apps/timeline/entries.ts';
import { AgentSelect } from '../../agents/AgentSelect.tsx';
import { openTestExport } from '../../agents/actions.ts';
import { invoke } from '../../host.ts';
import { IconButton } from '../../ui/Button.tsx';
import { JsonTree } from '../../ui/JsonTree.tsx';
import { ShowsDates, Time } from '../../ui/Time.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { SearchField, Segmented } from '../../ui/fields.tsx';
import { counted } from '../../ui/format.ts';
import { Badge, EmptyState } from '../../ui/labels.tsx';
import { DetailsSplit, Pane } from '../../ui/layout.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { useSettled } from '../../ui/useSettled.ts';
import { CallDetails } from '../activity/CallDetails.tsx';
import { CallLine } from '../activity/CallLine.tsx';
import { ConsoleLine, ConsoleLineDetails } from '../console/ConsoleLine.tsx';
import { type KeyedRow, useTimeline } from './useTimeline.ts';

const KINDS = [
  { value: 'all', label: 'All' },
  { value: 'call', label: 'Calls' },
  { value: 'console', label: 'Console' },
  { value: 'request', label: 'Requests' },
] as const;

interface View {
  kind: (typeof KINDS)[number]['value'];
  agent?: string;
  text: string;
  failuresOnly: boolean;
}

const useView = create<View>(() => ({ kind: 'all', text: '', failuresOnly: false }));
const loadAgents = () => invoke('timeline.earlierAgents');
const keyOf = ({ key }: KeyedRow): string => key;

function RequestLine({ at, agent, method, url, status }: PageRequest) {
  return (
    <div className="entry">
      <Time at={at} />
      <ArrowLeftRight role="img" aria-label="request" />
      <span className="who muted truncate">{agent}</span>
      <code>{method}</code>
      <code className="muted truncate grow">{url}</code>
      <Badge tone={(status ?? 400) >= 400 ? 'danger' : 'neutral'}>{status ?? 'failed'}</Badge>
    </div>
  );
}

function Line({ row }: { row: KeyedRow }) {
  const { key, ...entry } = row;
  if (entry.kind === 'call') return <CallLine call={entry} depth={entry.parentId ? 1 : 0} />;
  return entry.kind === 'console' ? <ConsoleLine {...entry} /> : <RequestLine {...entry} />;
}

function Details({ row, onClose }: { row: KeyedRow; onClose: () => void }) {
  const { key, ...entry } = row;
  if (entry.kind === 'call') return <CallDetails call={entry} onClose={onClose} />;
  if (entry.kind === 'console') return <ConsoleLineDetails {...entry} onClose={onClose} />;
  const { method, url, status, agent, pageId } = entry;
  return (
    <Pane
      title="Request"
      tools={
        <>
          <span className="grow" />
          <IconButton icon={X} label="Close details" onClick={onClose} />
        </>
      }
    >
      <div className="scroll padded">
        <JsonTree value={{ method, url, status, agent, pageId }} />
      </div>
    </Pane>
  );
}

async function exportTimeline(filter: TimelineFilter): Promise<void> {
  const saved = await invoke('timeline.export', filter);
  if (saved) toast(`Saved ${counted(saved.count, 'entry', 'entries')} to ${saved.path}`);
}

export function TimelinePanel() {
  const { kind, agent, text: typed, failuresOnly } = useView();
  const text = useSettled(typed);
  const filter = useMemo(
    () => ({ kinds: kind === 'all' ? undefined : [kind], agent, text, failuresOnly }),
    [kind, agent, text, failuresOnly],
  );
  const { rows, onScroll } = useTimeline(filter);
  const earlierAgents = useLoaded(loadAgents).value;
  const [selected, setSelected] = useState<KeyedRow>();

  const tools = (
    <>
      <Segmented
        label="Entries to show"
        choices={KINDS}
        value={kind}
        onChange={(next) => useView.setState({ kind: next })}
      />
      <AgentSelect
        value={agent}
        others={earlierAgents}
        onChange={(name) => useView.setState({ agent: name })}
      />
      <SearchField
        label="Search the timeline"
        value={typed}
        onChange={(next) => useView.setState({ text: next })}
      />
      <IconButton
        icon={CircleAlert}
        label="Failures only"
        aria-pressed={failuresOnly}
        onClick={() => useView.setState({ failuresOnly: !failuresOnly })}
      />
      <span className="grow" />
      <IconButton
        icon={Download}
        label="Export as JSON Lines"
        onClick={() => attempt(exportTimeline(filter))}
      />
      {agent !== undefined && (
        <IconButton icon={FlaskConical} label="Export test" onClick={() => openTestExport({ agent })} />
      )}
    </>
  );
  return (
    <Pane title="Timeline" tools={tools}>
      <DetailsSplit id="timeline">
        {rows?.length ? (
          <VirtualList
            label="Timeline entries"
            items={rows}
            keyOf={keyOf}
            selected={selected?.key}
            onSelect={setSelected}
            onScroll={onScroll}
          >
            {(row) => (
              <ShowsDates value>
                <Line row={row} />
              </ShowsDates>
            )}
          </VirtualList>
        ) : (
          <EmptyState icon={History} title={rows ? 'Nothing found' : 'Searching'}>
            Calls, console lines and requests are kept here in one order, newest first, across restarts.
          </EmptyState>
        )}
        {selected && <Details key={selected.key} row={selected} onClose={() => setSelected(undefined)} />}
      </DetailsSplit>
    </Pane>
  );
}
