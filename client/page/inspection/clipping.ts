// How much of an element its ancestors and the viewport let be seen.
import { lineageOf, parentOf } from '../tree.ts';
import { cutSides, intersect, isCutOn, isSmaller, TOLERANCE } from './boxes.ts';
import { causeOn, styleOf } from './causes.ts';
import type { Box, Problem } from './types.ts';

const FAINT = 0.3;

/** Each of these, unless it is `none`, makes its element the containing block of all that is positioned in it. */
const CONTAINING = ['transform', 'translate', 'rotate', 'scale', 'perspective', 'filter', 'backdrop-filter'];

/** The part of `box` that is in view, and what takes the rest away. */
export function viewOf(element: Element, box: Box): { visible?: Box; problems: Problem[] } {
  if (box.width < TOLERANCE || box.height < TOLERANCE) return { problems: [sizeProblem(element, box)] };
  const problems = [...shapeProblems(element), ...faintProblems(element)];
  let visible = box;
  for (const pane of containingBlocksOf(element)) {
    const clip = clipOf(pane);
    const rest = clip && intersect(visible, clip.box);
    if (!clip || (rest && !isSmaller(rest, visible))) continue;
    const axis = isCutOn('x', visible, clip.box) ? 'x' : 'y';
    const property = clip.property ?? `overflow-${axis}`;
    if (!/auto|scroll/.test(styleOf(pane, property)) || !canScrollTo(pane, axis, visible, clip.box)) {
      const amount = rest ? `Clipped (${cutSides(visible, rest)})` : 'Wholly clipped';
      problems.push([`${amount} by `, causeOn(pane, property), '.']);
    } else if (!rest) {
      problems.push(['Scrolled out of view by ', causeOn(pane, property), '. What covers it is unknown.']);
    } else if (styleOf(element, 'position') === 'absolute') {
      problems.push([
        `Clipped (${cutSides(visible, rest)}) until scrolled to, by `,
        causeOn(pane, property),
        '.',
      ]);
    }
    if (!rest) return { problems };
    visible = rest;
  }
  const inView = intersect(visible, { x: 0, y: 0, width: innerWidth, height: innerHeight });
  return { visible: inView, problems: [...problems, ...screenProblems(element, visible, inView)] };
}

function sizeProblem(element: Element, { width, height }: Box): Problem {
  const size = `It has no size (${Math.round(width)} by ${Math.round(height)} px)`;
  const { offsetWidth = 0, offsetHeight = 0 } = element as Partial<HTMLElement>;
  if (offsetWidth > 0 && offsetHeight > 0) {
    for (const step of lineageOf(element)) {
      const property = ['scale', 'transform'].find((name) => styleOf(step, name) !== 'none');
      if (property) return [`${size}, because of `, causeOn(step, property, element), '.'];
    }
  }
  const side = height < TOLERANCE ? 'height' : 'width';
  const property = [`max-${side}`, 'font-size'].find((name) => styleOf(element, name) === '0px') ?? side;
  const spills = element.hasChildNodes() && styleOf(element, 'overflow') === 'visible';
  return [
    `${size}: `,
    causeOn(element, property, element),
    spills ? '. Its content may show outside it.' : '.',
  ];
}

function shapeProblems(element: Element): Problem[] {
  return lineageOf(element).flatMap((step): Problem[] => {
    const isClipped = styleOf(step, 'clip') !== 'auto' && /absolute|fixed/.test(styleOf(step, 'position'));
    const property = isClipped ? 'clip' : styleOf(step, 'clip-path') !== 'none' && 'clip-path';
    return property ? [['May be clipped by ', causeOn(step, property, element), '.']] : [];
  });
}

function faintProblems(element: Element): Problem[] {
  return lineageOf(element)
    .filter((step) => Number(styleOf(step, 'opacity')) < FAINT)
    .map((step) => ['Barely visible, because of ', causeOn(step, 'opacity', element), '.']);
}

/** The ancestors whose overflow applies to the element. What is positioned escapes those in between. */
export function containingBlocksOf(element: Element): Element[] {
  const blocks: Element[] = [];
  let inner = element;
  for (const step of lineageOf(parentOf(element))) {
    if (inner.matches(':modal, :popover-open')) break;
    const position = styleOf(inner, 'position');
    const holdsAll = containingPropertyOf(step) !== undefined;
    if (position === 'fixed' && !holdsAll) continue;
    if (position === 'absolute' && !holdsAll && styleOf(step, 'position') === 'static') continue;
    blocks.push(step);
    inner = step;
  }
  return blocks;
}

export function containingPropertyOf(element: Element): string | undefined {
  if (/paint|layout|strict|content/.test(styleOf(element, 'contain'))) return 'contain';
  if (/transform|filter|perspective/.test(styleOf(element, 'will-change'))) return 'will-change';
  return CONTAINING.find((property) => styleOf(element, property) !== 'none');
}

/** The element whose `overflow` the viewport takes over. */
function viewportOwner(): Element {
  const root = document.documentElement;
  return styleOf(root, 'overflow') === 'visible' ? (document.querySelector('body') ?? root) : root;
}

function clipOf(pane: Element): { box: Box; property?: string } | undefined {
  if (pane === document.documentElement || pane === viewportOwner()) return undefined;
  if (pane instanceof HTMLElement && /^(inline|contents|table-row)/.test(styleOf(pane, 'display'))) {
    if (!styleOf(pane, 'display').startsWith('inline-')) return undefined;
  }
  const isContained = /paint|strict|content/.test(styleOf(pane, 'contain'));
  const [clipsX, clipsY] = ['x', 'y'].map((axis) => styleOf(pane, `overflow-${axis}`) !== 'visible');
  if (!clipsX && !clipsY && !isContained) return undefined;
  const outer = pane.getBoundingClientRect();
  const border = (side: string): number => parseFloat(styleOf(pane, `border-${side}-width`)) || 0;
  const far = 1e9;
  const [x, width] =
    clipsX || isContained
      ? [outer.x + border('left'), outer.width - border('left') - border('right')]
      : [-far, 2 * far];
  const [y, height] =
    clipsY || isContained
      ? [outer.y + border('top'), outer.height - border('top') - border('bottom')]
      : [-far, 2 * far];
  return { box: { x, y, width, height }, property: clipsX || clipsY ? undefined : 'contain' };
}

/** No scrolling reaches what lies before the start of a pane's content. */
function canScrollTo(pane: Element, axis: 'x' | 'y', box: Box, clip: Box): boolean {
  const runsBackwards =
    styleOf(pane, 'flex-direction').endsWith('reverse') ||
    (axis === 'x' && styleOf(pane, 'direction') === 'rtl');
  const scrolled = axis === 'x' ? pane.scrollLeft : pane.scrollTop;
  const size = axis === 'x' ? clip.width : clip.height;
  return size >= TOLERANCE && (runsBackwards || box[axis] + scrolled >= clip[axis] - TOLERANCE);
}

function screenProblems(element: Element, box: Box, inView: Box | undefined): Problem[] {
  if (inView && !isSmaller(inView, box)) return [];
  const screen = { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const axis = isCutOn('x', box, screen) ? 'x' : 'y';
  const [before, after] = axis === 'x' ? ['left of', 'right of'] : ['above', 'below'];
  const isBefore = box[axis] < 0;
  const where = inView
    ? `Partly off-screen (${cutSides(box, inView)})`
    : `Off-screen, ${isBefore ? before : after} the viewport`;
  const blocks = [element, ...containingBlocksOf(element)];
  const isFixed = styleOf(blocks.at(-1) ?? element, 'position') === 'fixed';
  const root = document.scrollingElement ?? document.documentElement;
  if (isFixed || !canScrollTo(root, axis, box, screen)) {
    const moved = blocks.flatMap((step) => {
      const property = displacementOf(step, axis, isBefore);
      return property ? [causeOn(step, property, element)] : [];
    });
    return [
      [
        `${where}, where no scrolling reaches it`,
        ...moved.slice(0, 2).flatMap((cause) => [': ', cause]),
        '.',
      ],
    ];
  }
  if (/hidden|clip/.test(styleOf(viewportOwner(), `overflow-${axis}`)))
    return [
      [`${where}, and the page cannot scroll because of `, causeOn(viewportOwner(), `overflow-${axis}`), '.'],
    ];
  if (!inView) return [[`${where} until the page is scrolled. What covers it is unknown.`]];
  // A page that is longer than the screen is usual, and one that is wider is not.
  return axis === 'x' ? [[`${where} until the page is scrolled sideways.`]] : [];
}

/** The property that most likely moves an element out of the screen. */
function displacementOf(element: Element, axis: 'x' | 'y', isBefore: boolean): string | undefined {
  const sides = axis === 'x' ? ['left', 'right'] : ['top', 'bottom'];
  const styles = element.computedStyleMap();
  const isSet = (name: string): boolean => !/^(?:auto|none|0px)$/.test(String(styles.get(name)));
  const offsets = styleOf(element, 'position') === 'static' ? [] : sides.filter(isSet);
  const margin = `margin-${sides[isBefore ? 0 : 1] ?? ''}`;
  const negative = [...offsets, margin].find((name) => parseFloat(styleOf(element, name)) < 0);
  return negative ?? ['translate', 'transform'].find(isSet) ?? offsets[0];
}
