import { Eye, EyeOff } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { invoke } from '../host.ts';
import { Button } from './Button.tsx';
import { attempt } from './toasts.ts';

/** Shows a value with its secrets masked, and where it has any, offers to show them. */
export function Secrets<Value>({ value, children }: { value: Value; children: (shown: Value) => ReactNode }) {
  const json = useMemo(() => JSON.stringify(value), [value]);
  const [revealed, setRevealed] = useState<{ of: string; value: Value }>();
  const isRevealed = revealed?.of === json;

  const reveal = async (): Promise<void> =>
    setRevealed({ of: json, value: (await invoke('settings.revealSecrets', value)) as Value });

  return (
    <>
      {children(isRevealed ? revealed.value : value)}
      {json.includes('[masked:') && (
        <div>
          <Button
            icon={isRevealed ? EyeOff : Eye}
            onClick={() => (isRevealed ? setRevealed(undefined) : attempt(reveal()))}
          >
            {isRevealed ? 'Hide secrets' : 'Show secrets'}
          </Button>
        </div>
      )}
    </>
  );
}
