// What lies over an element, and why the stacking order puts it there.
import { isIgnored, isWithin, lineageOf, parentOf, rootsIn, textOf } from '../tree.ts';
import { intersect, isSmaller } from './boxes.ts';
import { causeOn, mention, styleOf } from './causes.ts';
import { colorOf } from './colors.ts';
import type { Box, Problem } from './types.ts';

const SHARES = [0.5, 0.15, 0.85];
const MAX_COVERS = 2;
const MAX_SCANNED = 5000;

/** Each of these makes a stacking context, unless it has this value. */
const NEUTRAL = {
  transform: 'none',
  translate: 'none',
  rotate: 'none',
  scale: 'none',
  perspective: 'none',
  opacity: '1',
  filter: 'none',
  'backdrop-filter': 'none',
  isolation: 'auto',
  'mix-blend-mode': 'normal',
  'clip-path': 'none',
  'mask-image': 'none',
};

export function coverProblems(element: Element, visible: Box): Problem[] {
  const lineage = lineageOf(element);
  const modal = [...document.querySelectorAll(':modal')].at(-1);
  if (modal && !lineage.some((step) => step.matches(':modal')) && !isWithin(modal, element))
    return [[`Covered by the modal ${mention(modal)}, which blocks the rest of the page.`]];

  const root = element.getRootNode() as Document | ShadowRoot;
  const points = SHARES.flatMap((down) =>
    SHARES.map((across) => [visible.x + visible.width * across, visible.y + visible.height * down] as const),
  );
  // Hit testing passes by an element that takes no pointer events, so the order is then worked out.
  const isPassedBy = styleOf(element, 'pointer-events') === 'none';
  const hits = points.flatMap(([x, y]) => {
    const stack = root.elementsFromPoint(x, y).filter((hit) => !lineageOf(hit).some(isIgnored));
    const own = stack.findIndex((hit) => isWithin(hit, element));
    const [top] = stack;
    if (own > 0 && top) return [top];
    return own === -1 && isPassedBy && top && isPaintedOver(top, element) ? [top] : [];
  });
  const covers = hits.map((hit) => layerOf(hit, element));
  const problems = [...new Set(covers)]
    .filter((cover) => !isOwnLabel(cover, element))
    .slice(0, MAX_COVERS)
    .map((cover) => describe(cover, element, covers.filter((hit) => hit === cover).length === points.length));
  return problems.length > 0 ? problems : unhittableCovers(element, visible);
}

/** A styled checkbox draws its label over its input, and a click on that works. */
function isOwnLabel(cover: Element, element: Element): boolean {
  return cover.closest('label')?.control === element;
}

/** The outermost positioned element around a hit that does not also hold the covered element. */
function layerOf(hit: Element, element: Element): Element {
  const apart = lineageOf(hit).filter((step) => !isWithin(element, step));
  const isLayer = (step: Element): boolean => /fixed|absolute|sticky/.test(styleOf(step, 'position'));
  return apart.findLast(isLayer) ?? apart.findLast(contextPropertyOf) ?? hit;
}

/** Covers that take no pointer events and yet are drawn, which hit testing does not find. */
function unhittableCovers(element: Element, visible: Box): Problem[] {
  const all = rootsIn(document).flatMap((root) => [...root.querySelectorAll('*')]);
  // A cover is usually near the end of the document.
  const cover = all.slice(-MAX_SCANNED).findLast((other) => {
    const overlap = intersect(other.getBoundingClientRect(), visible);
    if (!overlap || overlap.width * overlap.height < (visible.width * visible.height) / 2) return false;
    return (
      styleOf(other, 'pointer-events') === 'none' &&
      colorOf(styleOf(other, 'background-color')).alpha > 0.5 &&
      other.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      !lineageOf(other).some(isIgnored) &&
      isPaintedOver(other, element)
    );
  });
  const overlap = cover && intersect(cover.getBoundingClientRect(), visible);
  return overlap ? [describe(cover, element, !isSmaller(overlap, visible))] : [];
}

function describe(cover: Element, element: Element, isWhole: boolean): Problem {
  const start = isWhole ? 'Covered by' : 'Partly covered by';
  if (isWithin(element, cover)) {
    const sunk = lineageOf(element).find((step) => zIndexOf(step) < 0);
    if (sunk)
      return [`${start} its ancestor ${mention(cover)}, because of `, causeOn(sunk, 'z-index', element), '.'];
    return [`${start} the ::before or ::after of its ancestor ${mention(cover)}.`];
  }
  const text = textOf(cover, 30);
  const isClear =
    !text && colorOf(styleOf(cover, 'background-color')).alpha === 0 && cover.childElementCount === 0;
  const name = `${start} ${mention(cover)}${text ? ` ${JSON.stringify(text)}` : ''}`;
  const [own, other] = rivalsOf(element, cover);
  const lifted = other && hasZIndex(other) ? causeOn(other, 'z-index', cover) : undefined;
  const shift = ['position', 'transform', 'margin-top'].find(
    (property) => !/^(?:static|none|[\d.]+px)$/.test(styleOf(cover, property)),
  );
  const reason = lifted ?? (shift && causeOn(cover, shift, cover));
  const problem: Problem = [
    name,
    isClear && !cover.matches('img, canvas, video, iframe, svg') ? ', which has no background color' : '',
  ];
  if (reason) problem.push(', with ', reason);
  return [...problem, '.', ...whyBelow(element, cover, own, other)];
}

/** Says why the element's own z-index does not lift it over its cover. */
function whyBelow(element: Element, cover: Element, own?: Element, other?: Element): Problem {
  const apart = lineageOf(element).filter((step) => !isWithin(cover, step));
  const raised = apart.find(hasZIndex) ?? apart.find((step) => styleOf(step, 'z-index') !== 'auto');
  if (!raised) return [];
  const zIndex = causeOn(raised, 'z-index', element);
  if (!hasZIndex(raised)) return [' The ', zIndex, ' has no effect, since position is static there.'];
  const property = own && own !== raised && contextPropertyOf(own);
  if (property)
    return [' The ', zIndex, ' is trapped in the stacking context made by ', causeOn(own, property), '.'];
  const isTie = other && zIndexOf(other) === zIndexOf(raised);
  return [' The ', zIndex, isTie ? ' is the same, and comes earlier in the document.' : ' is lower.'];
}

function hasZIndex(element: Element): boolean {
  if (styleOf(element, 'z-index') === 'auto') return false;
  const parent = parentOf(element);
  return (
    styleOf(element, 'position') !== 'static' || (!!parent && /flex|grid/.test(styleOf(parent, 'display')))
  );
}

function zIndexOf(element: Element): number {
  return hasZIndex(element) ? Number(styleOf(element, 'z-index')) : 0;
}

/** The property by which an element makes a stacking context, if it makes one. */
function contextPropertyOf(element: Element): string | undefined {
  if (hasZIndex(element)) return 'z-index';
  if (/fixed|sticky/.test(styleOf(element, 'position'))) return 'position';
  if (/paint|layout|strict|content/.test(styleOf(element, 'contain'))) return 'contain';
  if (/transform|opacity|filter/.test(styleOf(element, 'will-change'))) return 'will-change';
  return Object.entries(NEUTRAL).find(([property, neutral]) => styleOf(element, property) !== neutral)?.[0];
}

/** For each of two elements, the layer that stands for it in the stacking context which they share. */
function rivalsOf(first: Element, second: Element): (Element | undefined)[] {
  const layer = (element: Element, other: Element): Element | undefined => {
    const apart = lineageOf(element).filter((step) => !isWithin(other, step));
    return apart.findLast(contextPropertyOf) ?? apart.find((step) => styleOf(step, 'position') !== 'static');
  };
  return [layer(first, second), layer(second, first)];
}

function isPaintedOver(cover: Element, element: Element): boolean {
  if (isWithin(element, cover) || isWithin(cover, element)) return false;
  if (lineageOf(element).some((step) => step.matches(':modal, :popover-open'))) return false;
  const [own, other] = rivalsOf(element, cover);
  if (!other) return false;
  const lead = zIndexOf(other) - (own ? zIndexOf(own) : 0);
  if (lead !== 0) return lead > 0;
  return !own || (own.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
}
