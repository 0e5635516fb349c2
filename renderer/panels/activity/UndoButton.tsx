import { Redo2, Undo2 } from 'lucide-react';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { attempt } from '../../ui/toasts.ts';

/** Shows nothing for a call that has no change on record. */
export function UndoButton({ callId, compact = false }: { callId: string; compact?: boolean }) {
  const state = useFeed('changes.states')?.[callId];
  if (!state) return null;
  const isUndone = state === 'undone';
  return (
    <Button
      className={compact ? 'compact' : undefined}
      icon={isUndone ? Redo2 : Undo2}
      onClick={(event) => {
        event.stopPropagation();
        attempt(invoke(isUndone ? 'changes.redo' : 'changes.undo', callId));
      }}
    >
      {isUndone ? 'Redo' : 'Undo'}
    </Button>
  );
}
