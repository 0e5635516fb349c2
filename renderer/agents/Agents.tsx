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
import { AgentDialog } from './AgentDialog.tsx';
import { useAgents } from './state.ts';

export function Agents() {
  const agents = useAgents();
  const allPaused = useFeed('agents.allPaused') ?? false;
  const now = useNow();
  const [managed, setManaged] = useState<string>();

  const tools = (
    <>
      <span className="grow" />
      <Button
        variant={allPaused ? 'primary' : 'plain'}
        icon={allPaused ? Play : Pause}
        title={keyLabel('.')}
        onClick={() => attempt(invoke('agents.setAllPaused', !allPaused))}
      >
        {allPaused ? 'Resume all' : 'Pause all'}
      </Button>
    </>
  );
  return (
    <Pane title="Agents" tools={tools}>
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
              <IconButton
                icon={paused ? Play : Pause}
                label={`${paused ? 'Resume' : 'Pause'} ${name}`}
                onClick={() => attempt(invoke('agents.setPaused', name, !paused))}
              />
              <IconButton icon={Ellipsis} label={`Manage ${name}`} onClick={() => setManaged(name)} />
            </li>
          ))}
        </ul>
      )}
      {managed !== undefined && <AgentDialog name={managed} onClose={() => setManaged(undefined)} />}
    </Pane>
  );
}
