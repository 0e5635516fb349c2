import { Redo2, Undo2 } from 'lucide-react';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { useToggle } from '../../ui/useToggle.ts';

/** Shows nothing for a call that has no change on record. */
export function UndoButton({ callId, compact = false }: { callId: string; compact?: boolean }) {
  const state = useFeed('changes.states')?.[callId];
  const isUndone = state === 'undone';
  const toggle = useToggle(() => invoke(isUndone ? 'changes.redo' : 'changes.undo', callId));
  if (!state) return null;
  return (
    <Button className={compact ? 'compact' : undefined} icon={isUndone ? Redo2 : Undo2} {...toggle}>
      {isUndone ? 'Redo' : 'Undo'}
    </Button>
  );
}
