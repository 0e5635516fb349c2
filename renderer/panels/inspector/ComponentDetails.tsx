import { FileCode } from 'lucide-react';
import { useCallback, useState } from 'react';
import { callTool, invoke } from '../../host.ts';
import { Button, CopyButton } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { Notice } from '../../ui/labels.tsx';
import { Pane, Section } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { Values } from './Values.tsx';
import { usePolled } from './usePolled.ts';

interface Target {
  sessionId: string;
  id: string;
}

export function ComponentDetails({ sessionId, id }: Target) {
  const [showsSource, setShowsSource] = useState(false);
  const { value, error } = usePolled(
    useCallback(() => invoke('inspector.values', sessionId, id), [sessionId, id]),
  );
  const identify = useCallback(
    () =>
      callTool('neural-link', 'get_instance_properties', {
        sessionId,
        id,
        properties: ['className', 'source'],
      }),
    [sessionId, id],
  );
  const { className = id, source } = useLoaded(identify).value?.properties ?? {};
  const filled = Object.entries(value?.properties ?? {}).filter(
    ([, values]) => Object.keys(values ?? {}).length > 0,
  );

  const tools = typeof source === 'string' && (
    <>
      <span className="mono muted truncate grow">{source}</span>
      <CopyButton text={source} label="Copy the file and line" />
      <Button icon={FileCode} aria-pressed={showsSource} onClick={() => setShowsSource(!showsSource)}>
        Source
      </Button>
    </>
  );
  return (
    <Pane title={String(className)} tools={tools}>
      <div className="scroll padded stack inspector-details" role="group" aria-label="Values" tabIndex={0}>
        {error && <Notice>{error}</Notice>}
        {value && filled.length === 0 && <p className="muted">It has no props or state.</p>}
        {filled.map(([name, values]) => (
          <Section key={name} title={name.replace(/^./, (first) => first.toUpperCase())}>
            <Values value={values} />
          </Section>
        ))}
        {showsSource && <Source sessionId={sessionId} id={id} />}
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
