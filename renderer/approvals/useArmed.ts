import { useEffect, useState } from 'react';
import { ARMING_MS } from '../ui/useToggle.ts';

/**
 * Returns false for a moment after a control appears or its window is shown again, because a click
 * or key that comes so soon was meant for something else.
 */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false);
  useEffect(() => {
    let timer = setTimeout(() => setArmed(true), ARMING_MS);
    const restart = (): void => {
      if (document.hidden) return;
      setArmed(false);
      clearTimeout(timer);
      timer = setTimeout(() => setArmed(true), ARMING_MS);
    };
    document.addEventListener('visibilitychange', restart);
    return () => {
      clearTimeout(timer);
      document.removeEventListener('visibilitychange', restart);
    };
  }, []);
  return armed;
}
