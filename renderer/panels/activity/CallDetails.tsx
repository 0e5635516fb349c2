import { FlaskConical, X } from 'lucide-react';
import { useCallback } from 'react';
import type { AnyCall, CallRow } from '../../../electron/features/call-row.ts';
import type { Position } from '../../../services/base/files/rotating-file.ts';
import { openTestExport } from '../../agents/actions.ts';
import { invoke, useFeed } from '../../host.ts';
import { CopyButton, IconButton } from '../../ui/Button.tsx';
import { CodeView } from '../../ui/CodeView.tsx';
import { JsonTree } from '../../ui/JsonTree.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Secrets } from '../../ui/Secrets.tsx';
import { ValueChanges } from '../../ui/ValueChanges.tsx';
import { duration } from '../../ui/format.ts';
import { Badge, EffectBadge, Notice } from '../../ui/labels.tsx';
import { Pane } from '../../ui/layout.tsx';
import { useLoaded } from '../../ui/useLoaded.ts';
import { standingOf } from './CallLine.tsx';
import { Story } from './Story.tsx';
import { UndoButton } from './UndoButton.tsx';
import type { Effects } from './story-lines.ts';

interface CallDetailsProps {
  call: CallRow & { before?: Position };
  onClose: () => void;
}

function Part({ title, value }: { title: string; value: unknown }) {
  const isText = typeof value === 'string';
  return (
    <div>
      <div className="row">
        <h3 className="eyebrow grow">{title}</h3>
        <CopyButton
          label={`Copy ${title.toLowerCase()}`}
          text={isText ? value : JSON.stringify(value, null, 2)}
        />
      </div>
      {isText ? (
        <CodeView label={title} code={value} language="text" />
      ) : (
        <JsonTree value={value} depth={4} />
      )}
    </div>
  );
}

function Parts({ entry }: { entry: AnyCall }) {
  return (
    <>
      <Part title="Arguments" value={entry.arguments} />
      {entry.originalArguments && <Part title="Before your edit" value={entry.originalArguments} />}
      {entry.result !== undefined && <Part title="Result" value={entry.result} />}
    </>
  );
}

/** An `evaluate` is read for its code and its value, so it is no story. */
const isAction = (result: unknown): result is Effects =>
  typeof result === 'object' && result !== null && 'settled' in result && !('result' in result);

export function CallDetails({ call, onClose }: CallDetailsProps) {
  const { id, before, agent, seq, outcome } = call;
  const changeState = useFeed('changes.states')?.[id];
  const isWaiting = useFeed('approvals.waiting')?.some(({ callId }) => callId === id);
  const load = useCallback(async () => {
    const [entry, changes] = await Promise.all([
      invoke('activity.find', id, before),
      invoke('changes.of', id),
    ]);
    return { entry, changes: changes.flatMap(({ values }) => values) };
  }, [id, before]);
  const { value, error } = useLoaded(load, outcome);
  const { word, tone } = standingOf(call, isWaiting);

  const tools = (
    <>
      <span className="grow" />
      <UndoButton callId={id} />
      {seq !== undefined && (
        <IconButton
          icon={FlaskConical}
          label="Export a test from here on"
          onClick={() => openTestExport({ agent, firstSeq: seq })}
        />
      )}
      <IconButton icon={X} label="Close details" onClick={onClose} />
    </>
  );
  return (
    <Pane title={call.tool} tools={tools}>
      <div className="scroll padded stack details">
        <div className="stack">
          <div className="row wrap tight">
            <Badge tone={tone}>{word}</Badge>
            <EffectBadge effect={call.effect} />
            {(call.decision === 'approved' || call.decision === 'granted') && <Badge>{call.decision}</Badge>}
            {value?.entry.editedArgument && <Badge>edited by you</Badge>}
            {changeState === 'undone' && <Badge tone="violet">undone</Badge>}
            {call.irreversible && outcome === 'ok' && <Badge tone="warn">Cannot be undone</Badge>}
          </div>
          <p className="muted prose">
            {[
              agent,
              call.app,
              new Date(call.startedAt).toLocaleString(),
              call.durationMs !== undefined && duration(call.durationMs),
            ]
              .filter(Boolean)
              .join(' · ')}
          </p>
        </div>
        {error && <Notice tone="danger">{error}</Notice>}
        {value && (
          <Secrets value={value}>
            {({ entry, changes }) => (
              <>
                {entry.error && (
                  <Notice tone="danger">
                    <p className="prose">
                      <Linked text={entry.error.error} />
                    </p>
                    {agent !== 'You' && (
                      <p className="muted">
                        {agent} was told: {entry.error.hint}
                      </p>
                    )}
                  </Notice>
                )}
                <ValueChanges changes={changes} />
                {isAction(entry.result) ? (
                  <>
                    <Story callId={id} effects={entry.result} />
                    <details>
                      <summary className="muted">Arguments and result as JSON</summary>
                      <Parts entry={entry} />
                    </details>
                  </>
                ) : (
                  <Parts entry={entry} />
                )}
              </>
            )}
          </Secrets>
        )}
      </div>
    </Pane>
  );
}
