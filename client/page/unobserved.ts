// To capture content outside the viewport, Chromium briefly resizes the page, or a pane is scrolled
// and restored. This file hides those events from the app, which might otherwise close menus or
// load more rows.
import { nextFrames, realNow } from '../core/scheduling.ts';
import { wrap, wrapConstructor } from './work/wrap.ts';

/** If the host never ends a screenshot, the app gets its events again after this long. */
const MAX_HIDDEN_MS = 30_000;

type Entry = ResizeObserverEntry | IntersectionObserverEntry;
type Callback = (this: object, entries: Entry[], observer: object) => void;

let hiddenUntil = 0;
const releases = new Set<() => void>();

const isHidden = (): boolean => realNow() < hiddenUntil;

function hide(event: Event): void {
  if (isHidden() && event.isTrusted) event.stopImmediatePropagation();
}

const stateOf = (entry: Entry | undefined): unknown =>
  entry &&
  ('contentRect' in entry ? `${entry.contentRect.width} ${entry.contentRect.height}` : entry.isIntersecting);

/** It must run before the page's own scripts, so that its listeners come first. */
export function installUnobserved(): void {
  for (const type of ['resize', 'scroll', 'scrollend']) {
    addEventListener(type, hide, { capture: true, passive: true });
    visualViewport?.addEventListener(type, hide);
  }
  for (const name of ['addEventListener', 'addListener']) {
    wrap(MediaQueryList.prototype, name, (proceed, args, list) => {
      EventTarget.prototype.addEventListener.call(list, 'change', hide);
      return proceed(args);
    });
  }
  for (const name of ['ResizeObserver', 'IntersectionObserver']) {
    wrapConstructor(name, (proceed, [callback, ...rest]) =>
      proceed([typeof callback === 'function' ? held(callback as Callback) : callback, ...rest]),
    );
  }
}

export function beginUnobserved(): void {
  hiddenUntil = realNow() + MAX_HIDDEN_MS;
}

/** Waits three frames first, because restoring the size and scroll position also fires events. */
export async function endUnobserved(): Promise<void> {
  await nextFrames(3);
  hiddenUntil = 0;
  for (const release of releases) release();
  releases.clear();
}

/**
 * Wraps an observer's callback to hold entries back during a screenshot, and then deliver only
 * lasting changes.
 */
function held(callback: Callback): Callback {
  const delivered = new WeakMap<Element, Entry>();
  const waiting = new Map<Element, Entry>();
  const deliver = (entries: Entry[], observer: object): void => {
    for (const entry of entries) delivered.set(entry.target, entry);
    if (entries.length > 0) callback.call(observer, entries, observer);
  };
  return (entries, observer) => {
    if (!isHidden()) {
      deliver(entries, observer);
      return;
    }
    for (const entry of entries) waiting.set(entry.target, entry);
    releases.add(() => {
      const lasting = [...waiting.values()].filter(
        (entry) => stateOf(entry) !== stateOf(delivered.get(entry.target)),
      );
      waiting.clear();
      queueMicrotask(() => deliver(lasting, observer));
    });
  };
}
