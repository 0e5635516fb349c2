import { isFrame } from './tree.ts';

/**
 * Electron takes the focus from a page's last control round to its first, and tells nobody. The returned
 * function says whether the last Tab did that, or found nothing to go to.
 */
export function followTabKey(): () => boolean {
  let pressed: KeyboardEvent | undefined;
  let left: EventTarget | null = null;
  const onKeyDown = (event: KeyboardEvent): void => {
    [pressed, left] = [event.key === 'Tab' ? event : undefined, null];
  };
  addEventListener('keydown', onKeyDown, true);
  addEventListener('focusout', ({ target, relatedTarget }) => (left = relatedTarget ? null : target), true);

  return () => {
    const focused = document.activeElement;
    if (!pressed || pressed.defaultPrevented || !focused || isFrame(focused)) return false;
    return left instanceof Node ? left.isConnected : focused === document.body;
  };
}
