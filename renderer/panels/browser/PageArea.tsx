import { useEffect, useRef } from 'react';
import { invoke } from '../../host.ts';
import { useOverlayOpen } from '../../ui/Dialog.tsx';
import { attempt } from '../../ui/toasts.ts';

/** An empty rectangle, over which the main process lays the page's view. */
export function PageArea() {
  const area = useRef<HTMLDivElement>(null);
  const isCovered = useOverlayOpen();

  useEffect(() => {
    const element = area.current;
    if (!element || isCovered) return;
    const place = (): void => {
      const { x, y, width, height } = element.getBoundingClientRect();
      attempt(invoke('browser.place', { x, y, width, height }));
    };
    const observer = new ResizeObserver(place);
    observer.observe(element);
    addEventListener('resize', place);
    return () => {
      observer.disconnect();
      removeEventListener('resize', place);
      attempt(invoke('browser.place'));
    };
  }, [isCovered]);

  return <div ref={area} className="browser-page" />;
}
