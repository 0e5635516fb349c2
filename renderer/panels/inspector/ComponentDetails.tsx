import { FileCode } from 'lucide-react';
import { useCallback, useState } from 'react';
import { callTool, invoke } from '../../host.ts';
import { CopyButton, IconButton } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Notice } from '../../ui/labels.tsx';
import { Pane, Section } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { ElementDetails } from './ElementDetails.tsx';
import { Values } from './Values.tsx';
import { noteEdit, type Selection, type Session } from './state.ts';
import { usePolled } from './usePolled.ts';

interface Target {
  sessionId: string;
  id: string;
}

export function ComponentDetails({ app, selection }: { app: Session; selection: Selection }) {
  const { sessionId, pageId } = app;
  const { componentId: id, ref } = selection;
  const [showsSource, setShowsSource] = useState(false);
  const { value, error } = usePolled(
    useCallback(() => invoke('inspector.component', sessionId, id), [sessionId, id]),
  );
  const { className = id, source, sections = {}, writable = [] } = value ?? {};
  const writer = (section: string) => (path: string, next: unknown) =>
    noteEdit(sessionId, path, invoke('inspector.writeComponent', sessionId, id, section, path, next));

  const tools = source !== undefined && (
    <>
      <span className="grow" />
      <CopyButton text={source} label="Copy the file and line" />
      <IconButton
        icon={FileCode}
        label="Source"
        aria-pressed={showsSource}
        onClick={() => setShowsSource(!showsSource)}
      />
    </>
  );
  return (
    <Pane title={className} tools={tools}>
      <div className="scroll padded stack inspector-details" role="group" aria-label="Values" tabIndex={0}>
        {error && <Notice>{error}</Notice>}
        {source !== undefined && (
          <p className="mono">
            <Linked text={source} />
          </p>
        )}
        {showsSource && <Source sessionId={sessionId} id={id} />}
        {value && Object.keys(sections).length === 0 && <p className="muted">It has no props or state.</p>}
        {Object.entries(sections).map(([name, values]) => (
          <Section key={name} title={name.replace(/^./, (first) => first.toUpperCase())}>
            <Values value={values} onEdit={writable.includes(name) ? writer(name) : undefined} />
          </Section>
        ))}
        {value && pageId !== undefined && (
          <ElementDetails pageId={pageId} componentId={id} elementRef={ref} />
        )}
      </div>
    </Pane>
  );
}

function Source({ sessionId, id }: Target) {
  const load = useCallback(
    () => callTool('neural-link', 'inspect_class', { sessionId, className: id }),
    [sessionId, id],
  );
  const { value, error } = useLoaded(load);
  if (error) return <Notice tone="warn">{error}</Notice>;
  if (!value) return null;
  const language = String(value.file).endsWith('.vue') ? 'html' : 'tsx';
  return (
    <CodeView label="Source" code={String(value.source)} firstLine={Number(value.line)} language={language} />
  );
}
