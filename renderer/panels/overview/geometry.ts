import type { Rect } from '../../../client/protocol.ts';

export function boundsOf(rects: Rect[]): Rect {
  const x = Math.min(...rects.map((rect) => rect.x));
  const y = Math.min(...rects.map((rect) => rect.y));
  const width = Math.max(...rects.map((rect) => rect.x + rect.width)) - x;
  const height = Math.max(...rects.map((rect) => rect.y + rect.height)) - y;
  return { x, y, width, height };
}

/** Maps rectangles of the `world` into the middle of the `frame`, keeping their proportions. */
export function fit(world: Rect, frame: Rect): (rect: Rect) => Rect {
  const scale = Math.max(0, Math.min(frame.width / world.width, frame.height / world.height));
  const left = frame.x + (frame.width - world.width * scale) / 2;
  const top = frame.y + (frame.height - world.height * scale) / 2;
  return ({ x, y, width, height }) => ({
    x: left + (x - world.x) * scale,
    y: top + (y - world.y) * scale,
    width: width * scale,
    height: height * scale,
  });
}

/** The boxes of a column of equal nodes, centred in the frame's height. */
export function column(count: number, frame: Rect, nodeHeight: number, gap: number): Rect[] {
  const top = frame.y + (frame.height - count * (nodeHeight + gap) + gap) / 2;
  return Array.from({ length: count }, (_, index) => ({
    ...frame,
    y: top + index * (nodeHeight + gap),
    height: nodeHeight,
  }));
}

/** An SVG path from the right edge of one box to the left edge of another. */
export function connect(from: Rect, to: Rect): string {
  const [startX, startY] = [from.x + from.width, from.y + from.height / 2];
  const [endX, endY] = [to.x, to.y + to.height / 2];
  const middle = (startX + endX) / 2;
  return `M${startX} ${startY}C${middle} ${startY} ${middle} ${endY} ${endX} ${endY}`;
}
