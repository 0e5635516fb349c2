import { type KeyboardEvent, type MouseEvent, useEffect, useState } from 'react';
import { attempt } from './toasts.ts';

/** Longer than a double click, or the time that a hand needs to stop. */
export const ARMING_MS = 700;

/**
 * The props of a button that turns into its opposite, such as Undo and Redo. It rests for a moment after
 * each press, so that a second click or a repeated key does not take the first one back.
 */
export function useToggle(act: () => Promise<unknown>) {
  const [phase, setPhase] = useState<'ready' | 'acting' | 'resting'>('ready');
  useEffect(() => {
    if (phase !== 'resting') return;
    const timer = setTimeout(() => setPhase('ready'), ARMING_MS);
    return () => clearTimeout(timer);
  }, [phase]);

  return {
    // A button that is really disabled would lose the keyboard's focus.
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
