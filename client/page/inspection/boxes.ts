import { styleOf } from './causes.ts';
import type { Box } from './types.ts';

/** Layout rounds to fractions of a pixel, which nobody sees. */
export const TOLERANCE = 1;

export function boxOf(element: Element): Box {
  const range = document.createRange();
  range.selectNodeContents(element);
  const measured = styleOf(element, 'display') === 'contents' ? range : element;
  const { x, y, width, height } = measured.getBoundingClientRect();
  return { x, y, width, height };
}

export function intersect(first: Box, second: Box): Box | undefined {
  const [x, y] = [Math.max(first.x, second.x), Math.max(first.y, second.y)];
  const width = Math.min(first.x + first.width, second.x + second.width) - x;
  const height = Math.min(first.y + first.height, second.y + second.height) - y;
  return width > 0 && height > 0 ? { x, y, width, height } : undefined;
}

export function isSmaller(part: Box, whole: Box): boolean {
  return whole.width - part.width > TOLERANCE || whole.height - part.height > TOLERANCE;
}

export function isCutOn(axis: 'x' | 'y', box: Box, clip: Box): boolean {
  const size = axis === 'x' ? 'width' : 'height';
  return box[axis] < clip[axis] - TOLERANCE || box[axis] + box[size] > clip[axis] + clip[size] + TOLERANCE;
}

export function cutSides(whole: Box, part: Box): string {
  const cuts = {
    top: part.y - whole.y,
    right: whole.x + whole.width - part.x - part.width,
    bottom: whole.y + whole.height - part.y - part.height,
    left: part.x - whole.x,
  };
  return Object.entries(cuts)
    .filter(([, cut]) => cut >= TOLERANCE / 2)
    .map(([side, cut]) => `${Math.round(cut)} px at the ${side}`)
    .join(', ');
}
