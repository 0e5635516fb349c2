import { ListTree } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useFeed } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { SearchField, Segmented, Select } from '../../ui/fields.tsx';
import { EmptyState } from '../../ui/labels.tsx';
import { Pane, Split } from '../../ui/layout.tsx';
import { UndoButton } from '../activity/UndoButton.tsx';
import { ComponentDetails } from './ComponentDetails.tsx';
import { ComponentTree } from './ComponentTree.tsx';
import './inspector.css';
import { Patches } from './Patches.tsx';
import { PickButton } from './PickButton.tsx';
import { Stores } from './Stores.tsx';
import { currentOf, type Session, useInspector, type View } from './state.ts';

function labelOf({ registration, appName, pageId, sessionId }: Session): string {
  return `${pageId ?? sessionId.slice(-4)} · ${registration?.title || appName}`;
}

export function InspectorPanel() {
  const sessions = useFeed('apps.sessions');
  const chosen = useInspector(({ app }) => app);
  // The app stays the same while the panel is open, whatever agents open meanwhile.
  const [shown, setShown] = useState<Session>();
  if (!sessions) return null;

  const wanted =
    currentOf(chosen, sessions) ?? currentOf(shown, sessions) ?? (shown ? undefined : sessions.at(-1));
  if (wanted && wanted.sessionId !== shown?.sessionId) setShown(wanted);
  if (wanted) return <Inspector app={wanted} sessions={sessions} />;

  const [other] = sessions.toReversed();
  const action = other ? (
    <Button onClick={() => choose(other)}>Inspect {labelOf(other)}</Button>
  ) : (
    <Button onClick={() => showPanel('connect')}>Connect an app</Button>
  );
  return (
    <Pane title="Inspector">
      <EmptyState
        icon={ListTree}
        title={shown ? `${labelOf(shown)} is not connected` : 'No app to inspect'}
        action={action}
      >
        {shown
          ? 'It shows here again when its page has loaded.'
          : 'The components and stores of a connected app show up here, live.'}
      </EmptyState>
    </Pane>
  );
}

function choose(app: Session | undefined): void {
  useInspector.setState({ app, selection: undefined, collapsed: new Set() });
}

function Inspector({ app, sessions }: { app: Session; sessions: Session[] }) {
  const { sessionId } = app;
  const { view, selection, edit, app: chosen } = useInspector();
  const [search, setSearch] = useState('');
  const files = (useFeed('inspector.patches') ?? []).filter(({ sessionIds }) =>
    sessionIds.includes(sessionId),
  );
  const editState = useFeed('changes.states')?.[edit?.callId ?? ''];
  // A selection in an app that has gone means nothing in this one.
  const isOfAnother = chosen !== undefined && currentOf(chosen, [app]) === undefined;
  useEffect(() => {
    if (isOfAnother) choose(undefined);
  }, [isOfAnother]);

  const patchCount = files.flatMap(({ patches }) => patches).length;
  const views: { value: View; label: string }[] = [
    { value: 'components', label: 'Components' },
    { value: 'stores', label: 'Stores' },
    { value: 'patches', label: patchCount > 0 ? `Patches (${patchCount})` : 'Patches' },
  ];
  const tools = (
    <div className="row grow">
      <Select
        label="App"
        value={sessionId}
        choices={sessions.map((session) => ({ value: session.sessionId, label: labelOf(session) }))}
        onChange={(id) => choose(sessions.find((session) => session.sessionId === id))}
      />
      <Segmented
        label="View"
        value={view}
        choices={views}
        onChange={(next) => useInspector.setState({ view: next })}
      />
      <PickButton app={app} />
    </div>
  );
  return (
    <Pane title="Inspector" tools={tools}>
      {view === 'components' && (
        <Split id="inspector-components" size="55%">
          <>
            <div className="toolbar">
              <SearchField label="Find a component" value={search} onChange={setSearch} />
            </div>
            <ComponentTree app={app} search={search} />
          </>
          {selection?.sessionId === sessionId && (
            <ComponentDetails key={`${sessionId} ${selection.componentId}`} app={app} selection={selection} />
          )}
        </Split>
      )}
      {view === 'stores' && <Stores sessionId={sessionId} />}
      {view === 'patches' && <Patches sessionId={sessionId} files={files} />}
      {edit?.sessionId === sessionId && editState && (
        <div className="toolbar inspector-edit" role="status">
          <span className="truncate grow">
            You {editState === 'undone' ? 'undid your change of' : 'changed'} <code>{edit.path}</code>.
          </span>
          <UndoButton key={edit.callId} callId={edit.callId} />
        </div>
      )}
    </Pane>
  );
}
