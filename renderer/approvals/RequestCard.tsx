import { Undo2 } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import type { WaitingRequest } from '../../electron/features/approvals.ts';
import type { Decision, Span } from '../../services/core/pipeline/approvals.ts';
import { invoke, useFeed } from '../host.ts';
import { hasModifier, keyLabel } from '../shell/keys.ts';
import { Button } from '../ui/Button.tsx';
import { type Choice, Select } from '../ui/fields.tsx';
import { duration } from '../ui/format.ts';
import { Badge, EffectBadge, Notice } from '../ui/labels.tsx';
import { attempt } from '../ui/toasts.ts';
import { useNow } from '../ui/useNow.ts';
import { Arguments, RequestPreview } from './RequestPreview.tsx';
import { useAnswer } from './answers.ts';
import { useArmed } from './useArmed.ts';

const SPANS: Choice<Span>[] = [
  { value: 'once', label: 'This once' },
  { value: 'script', label: 'The whole script' },
  { value: 'connection', label: 'Until it disconnects' },
  { value: 'always', label: 'Always' },
];

export function focusRequest(): void {
  document.querySelector<HTMLElement>('.request')?.focus();
}

function Lapse({ at }: { at: number }) {
  return <span className="muted numeric">lapses in {duration(Math.max(1000, at - useNow()))}</span>;
}

export function RequestCard({ request }: { request: WaitingRequest }) {
  const { id, agent, tool, effect, place, script, preview } = request;
  const [answer, update] = useAnswer(request);
  const { draft, reason, span } = answer;
  const isPaused = useFeed('agents.list')?.some(({ name, paused }) => name === agent && paused);
  const [isDecided, setDecided] = useState(false);
  const isReady = useArmed() && !isDecided;

  const decide = (decision: Decision): void => {
    if (!isReady) return;
    setDecided(true);
    attempt(invoke('approvals.decide', id, decision).finally(() => setDecided(false)));
  };
  const approve = (): void => decide({ approved: true, edited: draft, span });
  const deny = (): void => decide({ approved: false, reason });
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.repeat || event.nativeEvent.isComposing) return;
    const isInReason = event.target instanceof HTMLInputElement;
    if (!isInReason && !hasModifier(event)) return;
    event.preventDefault();
    // In the reason field, Enter always denies, with or without the modifier key.
    if (isInReason) deny();
    else approve();
  };

  return (
    <article
      className="request card"
      aria-label={`${agent} asks to call ${tool}`}
      tabIndex={-1}
      onKeyDown={onKeyDown}
    >
      <header className="stack tight">
        <div className="row">
          <code className="tool truncate grow">{tool}</code>
          <EffectBadge effect={effect} />
        </div>
        <div className="prose">
          <strong>{agent}</strong>
          {place && (
            <>
              <span className="muted"> on </span>
              <strong>{place.app}</strong>
            </>
          )}
        </div>
      </header>

      <div className="scroll stack details">
        {request.targetChanged && (
          <Notice tone="warn">
            The target changed while this waited, so nothing was applied. This is how it stands now.
          </Notice>
        )}
        {request.contested && !request.targetChanged && (
          <Notice>You did not let this same call through before, so no grant covers it.</Notice>
        )}
        {isPaused && (
          <Notice tone="warn">
            {agent} is paused. Resume it before you approve, or the call is refused.
          </Notice>
        )}
        <div className="stack">
          <RequestPreview request={request} answer={answer} onChange={update} />
        </div>
        {preview && (
          <details>
            <summary className="muted">Arguments</summary>
            <div className="stack">
              <Arguments args={request.arguments} />
            </div>
          </details>
        )}
        {script && (
          <details open={span === 'script'}>
            <summary className="muted">The script that makes this call</summary>
            <div className="stack">
              <Arguments args={script.arguments} />
            </div>
          </details>
        )}
      </div>

      <footer className="stack">
        <div className="row">
          <span className="grow">
            {request.irreversible ? (
              <Badge tone="warn">Cannot be undone</Badge>
            ) : (
              effect !== 'read' && (
                <Badge>
                  <Undo2 />
                  Can be undone
                </Badge>
              )
            )}
          </span>
          <Lapse at={request.lapsesAt} />
        </div>
        <input
          aria-label="Reason"
          placeholder="Reason, which the agent gets if you deny"
          value={reason}
          onChange={(event) => update({ reason: event.target.value })}
        />
        <div className="row">
          <Button variant="danger" disabled={!isReady} onClick={deny}>
            Deny
          </Button>
          <span className="grow" />
          <Select
            label="Grant"
            value={span}
            onChange={(chosen) => update({ span: chosen })}
            choices={SPANS.filter(({ value }) => script ?? value !== 'script')}
          />
          <Button
            variant="primary"
            disabled={!isReady}
            title={keyLabel('Enter')}
            onClick={(event) => event.detail < 2 && approve()}
          >
            Approve
          </Button>
        </div>
        {(span === 'connection' || span === 'always') && (
          <p className="muted">
            {agent} may then call {tool}
            {place && ` on ${place.app}`} with any arguments, unasked. You can revoke that in Policy.
          </p>
        )}
      </footer>
    </article>
  );
}
