import './agents.css';
import { Bot, Ellipsis, Pause, Play } from 'lucide-react';
import { useState } from 'react';
import { invoke, useFeed } from '../host.ts';
import { keyLabel } from '../shell/keys.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { ago, counted } from '../ui/format.ts';
import { Badge, EmptyState, Status } from '../ui/labels.tsx';
import { Pane } from '../ui/layout.tsx';
import { attempt } from '../ui/toasts.ts';
import { useNow } from '../ui/useNow.ts';
import { useToggle } from '../ui/useToggle.ts';
import { AgentDialog } from './AgentDialog.tsx';
import { useAgents } from './state.ts';

function PauseButton({ name, paused }: { name: string; paused: boolean }) {
  const toggle = useToggle(() => invoke('agents.setPaused', name, !paused));
  return (
    <IconButton icon={paused ? Play : Pause} label={`${paused ? 'Resume' : 'Pause'} ${name}`} {...toggle} />
  );
}

/** Once an agent has been resumed after Pause all, either button makes sense, so both are shown. */
function PauseAllButtons() {
  const { all = false, exceptions = [] } = useFeed('agents.pauseState') ?? {};
  const allPaused = all && exceptions.length === 0;
  const toggle = useToggle(() => invoke('agents.setAllPaused', !allPaused));
  return (
    <>
      <span className="grow" />
      {all && !allPaused && (
        <Button icon={Play} onClick={() => attempt(invoke('agents.setAllPaused', false))}>
          Resume all
        </Button>
      )}
      <Button
        variant={allPaused ? 'primary' : 'plain'}
        icon={allPaused ? Play : Pause}
        title={keyLabel('.')}
        {...toggle}
      >
        {allPaused ? 'Resume all' : 'Pause all'}
      </Button>
    </>
  );
}

export function Agents() {
  const agents = useAgents();
  const now = useNow();
  const [managed, setManaged] = useState<string>();

  return (
    <Pane title="Agents" tools={<PauseAllButtons />}>
      {agents.length === 0 ? (
        <EmptyState icon={Bot} title="No agent yet">
          Any MCP client can connect, over stdio or HTTP.
        </EmptyState>
      ) : (
        <ul className="agents scroll">
          {agents.map(({ name, transport, state, tone, paused, callCount, lastCall }) => (
            <li key={name} className="row" aria-label={name}>
              <div className="grow">
                <div className="row">
                  <strong className="truncate">{name}</strong>
                  <Badge>{transport}</Badge>
                  <Status tone={tone}>{state}</Status>
                </div>
                <div className="muted truncate numeric">
                  {counted(callCount, 'call')}
                  {lastCall && ` · ${lastCall.tool} · ${ago(lastCall.at, now)}`}
                </div>
              </div>
              <PauseButton name={name} paused={paused} />
              <IconButton icon={Ellipsis} label={`Manage ${name}`} onClick={() => setManaged(name)} />
            </li>
          ))}
        </ul>
      )}
      {managed !== undefined && <AgentDialog name={managed} onClose={() => setManaged(undefined)} />}
    </Pane>
  );
}
