import { Activity, FlaskConical, Undo2 } from 'lucide-react';
import { useMemo, useState } from 'react';
import { create } from 'zustand';
import type { CallRow } from '../../../electron/features/call-row.ts';
import { AgentSelect } from '../../agents/AgentSelect.tsx';
import { openTestExport, undoAllBy } from '../../agents/actions.ts';
import { useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { VirtualList } from '../../ui/VirtualList.tsx';
import { SearchField, Segmented } from '../../ui/fields.tsx';
import { EmptyState, Notice } from '../../ui/labels.tsx';
import { DetailsSplit, Pane } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { CallDetails } from './CallDetails.tsx';
import { CallLine } from './CallLine.tsx';
import { UndoButton } from './UndoButton.tsx';
import { useCalls } from './calls.ts';
import { nest } from './nest.ts';

const KINDS = [
  { value: 'all', label: 'All' },
  { value: 'changes', label: 'Changes' },
  { value: 'failures', label: 'Failures' },
] as const;

interface Filter {
  kind: (typeof KINDS)[number]['value'];
  agent?: string;
  text: string;
}

const useFilter = create<Filter>(() => ({ kind: 'all', text: '' }));
const keyOf = ({ id }: CallRow): string => id;

function matches(call: CallRow, { kind, agent, text }: Filter): boolean {
  return (
    (agent ?? call.agent) === call.agent &&
    (kind !== 'changes' || call.effect !== 'read') &&
    (kind !== 'failures' || (call.outcome ?? 'ok') !== 'ok') &&
    `${call.tool} ${call.summary} ${call.app ?? ''}`.toLowerCase().includes(text.toLowerCase())
  );
}

export function ActivityPanel() {
  const { ended, running } = useCalls();
  const filter = useFilter();
  const waiting = useFeed('approvals.waiting') ?? [];
  const problems = useFeed('activity.problems') ?? [];
  const [selectedId, setSelectedId] = useState<string>();
  const calls = useMemo(
    () => nest([...ended, ...running].filter((call) => matches(call, filter))),
    [ended, running, filter],
  );
  const selected = calls.find(({ id }) => id === selectedId);
  const { agent } = filter;

  const tools = (
    <>
      <Segmented
        label="Calls to show"
        choices={KINDS}
        value={filter.kind}
        onChange={(kind) => useFilter.setState({ kind })}
      />
      <AgentSelect value={agent} onChange={(name) => useFilter.setState({ agent: name })} />
      <SearchField
        label="Filter calls"
        value={filter.text}
        onChange={(text) => useFilter.setState({ text })}
      />
      {agent !== undefined && (
        <>
          <Button icon={Undo2} onClick={() => attempt(undoAllBy(agent))}>
            Undo all
          </Button>
          <Button icon={FlaskConical} onClick={() => openTestExport({ agent })}>
            Export test
          </Button>
        </>
      )}
    </>
  );
  return (
    <Pane title="Activity" tools={tools}>
      {problems.length > 0 && <Notice tone="danger">{problems.join(' ')}</Notice>}
      <DetailsSplit id="activity">
        {calls.length === 0 ? (
          <EmptyState icon={Activity} title={ended.length > 0 ? 'No call matches' : 'No calls yet'}>
            Each call that an agent makes shows here as it happens, with its arguments and result.
          </EmptyState>
        ) : (
          <VirtualList
            label="Calls"
            items={calls}
            keyOf={keyOf}
            rowHeight={28}
            follow
            hasControls
            selected={selectedId}
            onSelect={({ id }) => setSelectedId(id)}
          >
            {(call) => (
              <CallLine
                call={call}
                depth={call.depth}
                isWaiting={waiting.some(({ callId }) => callId === call.id)}
              >
                <UndoButton callId={call.id} compact />
              </CallLine>
            )}
          </VirtualList>
        )}
        {selected && (
          <CallDetails key={selected.id} call={selected} onClose={() => setSelectedId(undefined)} />
        )}
      </DetailsSplit>
    </Pane>
  );
}
