import { realFrame } from '../core/scheduling.ts';
import type { Rect } from '../protocol.ts';

export interface Mark {
  color?: string;
  style?: 'outline' | 'box-shadow';
  label?: string;
}

const ACCENT = '#6741f5';
const LABEL_WIDTH = 300;
const LABEL_HEIGHT = 60;

/**
 * Returns the box around all the elements. For one without a box, as with `display: contents`, its
 * children are used.
 */
export function boundsOf(elements: Element[]): DOMRect | undefined {
  const boxes = elements.flatMap((element) =>
    element.getClientRects().length > 0
      ? element.getBoundingClientRect()
      : (boundsOf([...element.children]) ?? []),
  );
  return boxes.length === 0 ? undefined : boxes.reduce(enclose);
}

function enclose(first: DOMRect, second: DOMRect): DOMRect {
  const [x, y] = [Math.min(first.x, second.x), Math.min(first.y, second.y)];
  return new DOMRect(
    x,
    y,
    Math.max(first.right, second.right) - x,
    Math.max(first.bottom, second.bottom) - y,
  );
}

/**
 * Draws an overlay without touching the app's elements. It follows `bounds` until the returned
 * function is called. A shield is invisible, and takes the pointer's events from what lies under it.
 */
export function drawMark(
  bounds: () => Rect | undefined,
  { color = ACCENT, style, label }: Mark,
  isShield = false,
): () => void {
  const box = document.createElement('div');
  box.dataset.sightline = '';
  box.ariaHidden = 'true';
  // A popover lies above open dialogs. Styles are set as properties, which a strict CSP allows.
  box.popover = 'manual';
  const look =
    style === 'box-shadow' ? { boxShadow: `0 0 10px 3px ${color}` } : { outline: `2px solid ${color}` };
  Object.assign(box.style, { all: 'initial', position: 'fixed', pointerEvents: 'none', borderRadius: '3px' });
  Object.assign(box.style, isShield ? { pointerEvents: 'auto' } : look);
  const tag = label ? box.attachShadow({ mode: 'closed' }).appendChild(createTag(label, color)) : undefined;
  document.documentElement.append(box);
  box.showPopover();

  const follow = (): void => {
    if (!box.isConnected) return;
    const { x = -9999, y = 0, width = 0, height = 0 } = bounds() ?? {};
    Object.assign(box.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    // The label goes on the sides where the viewport has room for it.
    const [isLow, isRight] = [y + height + LABEL_HEIGHT > innerHeight, x + LABEL_WIDTH > innerWidth];
    Object.assign(tag?.style ?? {}, {
      top: isLow ? '' : '100%',
      bottom: isLow ? '100%' : '',
      right: isRight && x + width > LABEL_WIDTH ? '0' : '',
    });
    realFrame(follow);
  };
  follow();
  return () => box.remove();
}

function createTag(label: string, color: string): HTMLElement {
  const tag = document.createElement('span');
  tag.textContent = label;
  Object.assign(tag.style, {
    position: 'absolute',
    width: 'max-content',
    maxWidth: `${LABEL_WIDTH}px`,
    boxSizing: 'border-box',
    margin: '4px 0',
    padding: '2px 6px',
    borderRadius: '3px',
    background: color,
    color: 'white',
    font: '12px system-ui',
    whiteSpace: 'pre-line',
    overflowWrap: 'anywhere',
  });
  return tag;
}
