import { type KeyboardEvent, type MouseEvent, useEffect, useState } from 'react';
import { attempt } from './toasts.ts';

/** This is longer than a double click, and than the time that a user needs to react. */
export const ARMING_MS = 700;

/**
 * Returns the props for a button that turns into its opposite, such as Undo and Redo. It ignores
 * presses for a moment after each one, so that a double click or a repeated key does not reverse
 * the first.
 */
export function useToggle(act: () => Promise<unknown>) {
  const [phase, setPhase] = useState<'ready' | 'acting' | 'resting'>('ready');
  useEffect(() => {
    if (phase !== 'resting') return;
    const timer = setTimeout(() => setPhase('ready'), ARMING_MS);
    return () => clearTimeout(timer);
  }, [phase]);

  return {
    // The `disabled` attribute would make the button lose the keyboard focus.
    'aria-disabled': phase !== 'ready',
    onClick(event: MouseEvent): void {
      event.stopPropagation();
      if (phase !== 'ready') return;
      setPhase('acting');
      attempt(act().finally(() => setPhase('resting')));
    },
    onKeyDown(event: KeyboardEvent): void {
      if (event.repeat && event.key === 'Enter') event.preventDefault();
    },
  };
}
