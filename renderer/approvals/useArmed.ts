import { useEffect, useState } from 'react';
import { ARMING_MS } from '../ui/useToggle.ts';

/**
 * False for a moment after a control appears, or its window comes back into view: a click or key that comes
 * so soon was meant for whatever was there before.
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
