import { useEffect, useRef } from 'react';
import { invoke, watch } from '../../host.ts';
import { useOverlayOpen } from '../../ui/Dialog.tsx';
import { attempt } from '../../ui/toasts.ts';

const TAB_STOPS = ':is(button, input, select, textarea, [tabindex="0"]):not(:disabled)';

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

  useEffect(
    () =>
      watch('browser.keys', (pressed) => {
        if (!('leave' in pressed) || !area.current) return;
        const stops = [...document.querySelectorAll<HTMLElement>(TAB_STOPS)];
        stops[stops.indexOf(area.current) + (pressed.leave === 'back' ? -1 : 1)]?.focus();
      }),
    [],
  );

  return (
    <div
      ref={area}
      className="browser-page"
      role="group"
      aria-label="The page. F6 leaves it."
      tabIndex={0}
      // Without a related target, it is the window that has got the focus back from the page.
      onFocus={({ relatedTarget }) => relatedTarget && attempt(invoke('browser.focus'))}
    />
  );
}
