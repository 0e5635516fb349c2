import { ListTree } from 'lucide-react';
import { useState } from 'react';
import { useFeed } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { SearchField, Segmented, Select } from '../../ui/fields.tsx';
import { EmptyState } from '../../ui/labels.tsx';
import { Pane, Split } from '../../ui/layout.tsx';
import { ComponentDetails } from './ComponentDetails.tsx';
import { ComponentTree } from './ComponentTree.tsx';
import './inspector.css';
import { Patches } from './Patches.tsx';
import { PickButton } from './PickButton.tsx';
import { Stores } from './Stores.tsx';
import { useInspector, type View } from './state.ts';

export function InspectorPanel() {
  const { sessionId: wanted, view, componentId } = useInspector();
  const [search, setSearch] = useState('');
  const sessions = useFeed('apps.sessions')?.filter(({ framework }) => framework !== 'neo');
  const patched = useFeed('inspector.patches') ?? [];
  if (!sessions) return null;
  const session = sessions.find(({ sessionId }) => sessionId === wanted) ?? sessions.at(-1);
  if (!session) {
    const action = <Button onClick={() => showPanel('connect')}>Connect an app</Button>;
    return (
      <Pane title="Inspector">
        <EmptyState icon={ListTree} title="No app to inspect" action={action}>
          The components and stores of a React, Vue or plain page show up here, live.
        </EmptyState>
      </Pane>
    );
  }

  const { sessionId, pageId } = session;
  const files = patched.filter(({ sessionIds }) => sessionIds.includes(sessionId));
  const patchCount = files.flatMap(({ patches }) => patches).length;
  const apps = sessions.map((app) => ({
    value: app.sessionId,
    label: `${app.registration?.title || app.appName} (${app.pageId ?? app.origin ?? app.sessionId})`,
  }));
  const views: { value: View; label: string }[] = [
    { value: 'components', label: 'Components' },
    { value: 'stores', label: 'Stores' },
    { value: 'patches', label: patchCount > 0 ? `Patches (${patchCount})` : 'Patches' },
  ];
  const chooseApp = (id: string): void =>
    useInspector.setState({ sessionId: id, componentId: undefined, collapsed: new Set() });
  const tools = (
    <>
      <Select label="App" value={sessionId} choices={apps} onChange={chooseApp} />
      <Segmented
        label="View"
        value={view}
        choices={views}
        onChange={(next) => useInspector.setState({ view: next })}
      />
      <span className="grow" />
      <PickButton sessionId={sessionId} pageId={pageId} />
    </>
  );
  return (
    <Pane title="Inspector" tools={tools}>
      {view === 'components' && (
        <Split id="inspector-components" size="55%">
          <>
            <div className="toolbar">
              <SearchField label="Find a component" value={search} onChange={setSearch} />
            </div>
            <ComponentTree sessionId={sessionId} search={search} />
          </>
          {componentId && <ComponentDetails key={componentId} sessionId={sessionId} id={componentId} />}
        </Split>
      )}
      {view === 'stores' && <Stores sessionId={sessionId} />}
      {view === 'patches' && <Patches sessionId={sessionId} files={files} />}
    </Pane>
  );
}
