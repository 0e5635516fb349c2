import type { Rect } from '../protocol.ts';

export interface Mark {
  color?: string;
  style?: 'outline' | 'box-shadow';
  label?: string;
}

const ACCENT = '#7c5cff';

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
 * function is called.
 */
export function drawMark(bounds: () => Rect | undefined, { color = ACCENT, style, label }: Mark): () => void {
  const box = document.createElement('div');
  box.dataset.sightline = '';
  box.ariaHidden = 'true';
  // A popover lies above open dialogs. Styles are set as properties, which a strict CSP allows.
  box.popover = 'manual';
  Object.assign(box.style, { all: 'initial', position: 'fixed', pointerEvents: 'none', borderRadius: '3px' });
  Object.assign(
    box.style,
    style === 'box-shadow' ? { boxShadow: `0 0 10px 3px ${color}` } : { outline: `2px solid ${color}` },
  );
  if (label) {
    const tag = box.attachShadow({ mode: 'closed' }).appendChild(document.createElement('span'));
    tag.textContent = label;
    Object.assign(tag.style, {
      position: 'absolute',
      top: '100%',
      marginTop: '4px',
      padding: '2px 6px',
      borderRadius: '3px',
    });
    Object.assign(tag.style, {
      background: color,
      color: 'white',
      font: '12px system-ui',
      whiteSpace: 'nowrap',
    });
  }
  document.documentElement.append(box);
  box.showPopover();

  const follow = (): void => {
    if (!box.isConnected) return;
    const { x = -9999, y = 0, width = 0, height = 0 } = bounds() ?? {};
    Object.assign(box.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` });
    requestAnimationFrame(follow);
  };
  follow();
  return () => box.remove();
}
