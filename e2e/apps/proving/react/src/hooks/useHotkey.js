import { useEffect } from 'react';

/** Calls the handler on Ctrl or Command with the key. */
export function useHotkey(key, handler) {
  useEffect(() => {
    function onKeyDown(event) {
      if (event.key.toLowerCase() !== key || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      handler();
    }
    document.addEventListener('keydown', onKeyDown);
    return () => document.removeEventListener('keydown', onKeyDown);
  }, [key, handler]);
}
