import { coveredError, elementAt, scrollToPoint } from './reach.ts';
import { lineageOf } from './tree.ts';
import type { Point } from './types.ts';

/**
 * Converts a point from an iframe's viewport to this document's. With `mustHit`, it also scrolls
 * the point into view.
 */
export function throughFrame(frame: Element, inner: Point, mustHit: boolean): Point {
  const locate = (): Point => project(frame, inner);
  if (!mustHit || elementAt(locate()) === frame) return locate();
  scrollToPoint(lineageOf(frame)[1], locate);
  const hit = elementAt(locate());
  if (hit !== frame) throw coveredError(frame, hit ?? document.documentElement);
  return locate();
}

/**
 * Applies the iframe's CSS transforms, because previews and design tools scale, zoom or rotate
 * their iframes.
 */
function project(frame: Element, inner: Point): Point {
  const { offsetWidth, offsetHeight, clientLeft, clientTop } = frame as HTMLElement;
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const matrix = lineageOf(frame).reduce(
    (within, step) => transformOf(step).multiply(within),
    new DOMMatrix(),
  );
  const corners = [0, offsetWidth].flatMap((x) =>
    [0, offsetHeight].map((y) => matrix.transformPoint({ x, y })),
  );
  const point = matrix.transformPoint({
    x: clientLeft + parseFloat(paddingLeft) + inner.x,
    y: clientTop + parseFloat(paddingTop) + inner.y,
  });
  // The matrix gives the shape. The bounding box gives the position and size, including any `zoom`.
  const shareOf = (axis: 'x' | 'y'): number => {
    const all = corners.map((corner) => corner[axis]);
    return (point[axis] - Math.min(...all)) / (Math.max(...all) - Math.min(...all) || 1);
  };
  const { left, top, width, height } = frame.getBoundingClientRect();
  return { x: left + width * shareOf('x'), y: top + height * shareOf('y') };
}

function transformOf(element: Element): DOMMatrix {
  const { transform, rotate, scale } = getComputedStyle(element);
  const [scaleX = 1, scaleY = scaleX] = scale === 'none' ? [] : scale.split(' ').map(Number);
  return new DOMMatrix()
    .rotate(parseFloat(rotate) || 0)
    .scale(scaleX, scaleY)
    .multiply(new DOMMatrix(transform));
}
