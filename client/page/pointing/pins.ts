import { attempt } from '../../core/errors.ts';
import type { Rect } from '../../protocol.ts';
import { boundsOf, drawMark } from '../overlay.ts';
import { selectorOf } from '../targets.ts';
import type { Picked } from './picker.ts';

/** Finds what was picked again, also after a reload. */
export interface Anchor {
  /** The path and hash of the page's address. */
  route: string;
  selectors: string[];
  /** From the top left corner of the picked elements. */
  region?: Rect;
}

export interface Pin {
  anchor: Anchor;
  label: string;
  color: string;
}

let removers: (() => void)[] = [];

const currentRoute = (): string => location.pathname + location.hash;

export function anchorOf({ elements, region }: Picked): Anchor {
  const { x = 0, y = 0 } = boundsOf(elements) ?? {};
  return {
    route: currentRoute(),
    selectors: elements.map(selectorOf),
    region: region && { ...region, x: region.x - x, y: region.y - y },
  };
}

/** Replaces the pins that the page shows. */
export function showPins(pins: Pin[]): void {
  for (const remove of removers) remove();
  removers = pins.map(({ anchor, ...mark }) => drawMark(() => boundsOfAnchor(anchor), mark));
}

function boundsOfAnchor({ route, selectors, region }: Anchor): Rect | undefined {
  if (route !== currentRoute()) return undefined;
  const box = boundsOf(
    selectors.flatMap((selector) => attempt(() => document.querySelector(selector)) ?? []),
  );
  return box && region ? { ...region, x: box.x + region.x, y: box.y + region.y } : box;
}
