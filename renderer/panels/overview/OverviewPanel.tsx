import { useFeed } from '../../host.ts';
import { JsonTree } from '../../ui/JsonTree.tsx';
import { Pane } from '../../ui/layout.tsx';

export function OverviewPanel() {
  const agents = useFeed('agents.list');
  const sessions = useFeed('apps.sessions');
  return (
    <Pane title="Overview">
      <div className="scroll padded">
        <JsonTree value={{ agents, sessions }} />
      </div>
    </Pane>
  );
}
