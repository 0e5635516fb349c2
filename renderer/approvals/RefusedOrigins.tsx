import { X } from 'lucide-react';
import { type FeedValue, invoke, useFeed } from '../host.ts';
import { Button, IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/labels.tsx';
import { attempt } from '../ui/toasts.ts';
import { useArmed } from './useArmed.ts';

function Refusal({ origin, appName, allowable }: FeedValue<'apps.refused'>[number]) {
  const armed = useArmed();
  const actions = (
    <>
      {allowable && (
        <Button disabled={!armed} onClick={() => attempt(invoke('apps.allowOrigin', origin))}>
          Allow
        </Button>
      )}
      <IconButton icon={X} label="Dismiss" onClick={() => attempt(invoke('apps.dismissOrigin', origin))} />
    </>
  );
  return (
    <Notice tone="warn" actions={actions}>
      <strong>{origin}</strong> was refused.
      <div className="muted">
        {allowable
          ? `It tried to connect the app “${appName}”.`
          : 'A local file cannot connect. Serve it from localhost.'}
      </div>
    </Notice>
  );
}

export function RefusedOrigins() {
  const refused = useFeed('apps.refused') ?? [];
  if (refused.length === 0) return null;
  // A change moves the rows, so a new key remounts them and restarts their click delay.
  const key = refused.map(({ origin }) => origin).join();
  return (
    <div key={key} className="refusals stack" role="group" aria-label="Refused origins">
      {refused.map((refusal) => (
        <Refusal key={refusal.origin} {...refusal} />
      ))}
    </div>
  );
}
