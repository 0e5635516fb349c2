import './overview.css';
import { AppWindow } from 'lucide-react';
import { useFeed } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { EmptyState } from '../../ui/labels.tsx';
import { Pane, Split } from '../../ui/layout.tsx';
import { ActivityPanel } from '../activity/ActivityPanel.tsx';
import { ConnectPanel } from '../connect/ConnectPanel.tsx';
import { Sessions } from './Sessions.tsx';
import { Topology } from './Topology.tsx';

export function OverviewPanel() {
  const agents = useFeed('agents.list');
  const sessions = useFeed('apps.sessions');
  if (!agents || !sessions) return null;
  if (agents.length === 0 && sessions.length === 0) return <ConnectPanel />;

  return (
    <Split id="overview" orientation="vertical" size="50%" minSizes={[160, 140]}>
      <Pane title="Sessions and windows">
        {sessions.length > 0 ? (
          <>
            <Topology sessions={sessions} />
            <Sessions sessions={sessions} />
          </>
        ) : (
          <EmptyState
            icon={AppWindow}
            title="No app is connected"
            action={<Button onClick={() => showPanel('connect')}>Connect an app</Button>}
          >
            An app shows here as soon as it dials the bridge, or an agent opens it.
          </EmptyState>
        )}
      </Pane>
      <ActivityPanel />
    </Split>
  );
}
