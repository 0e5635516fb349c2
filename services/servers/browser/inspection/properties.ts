// What the cascade needs to know about CSS properties, and the browser does not tell.
import type { Flow } from '../../../../client/page/inspection/types.ts';

const INHERITED_FAMILIES =
  /^(?:--|font-|list-style-|text-(?:align|emphasis|wrap|underline|decoration-skip)|white-space|stroke|fill|marker-|hyphen|ruby-|caret-|color-interpolation|-webkit-(?:text-(?:fill|stroke|security)|border-(?:horizontal|vertical)|font-smoothing|tap-highlight))/;
const INHERITED = new Set(
  `accent-color border-collapse caption-side clip-rule color color-scheme cursor direction dominant-baseline empty-cells
  forced-color-adjust image-orientation image-rendering interactivity interpolate-size letter-spacing line-break
  line-height math-depth math-style orphans overflow-wrap paint-order pointer-events print-color-adjust quotes
  scrollbar-color shape-rendering tab-size text-anchor text-combine-upright text-indent text-justify text-orientation
  text-rendering text-shadow text-size-adjust text-transform visibility widows word-break word-spacing writing-mode`.split(
    /\s+/,
  ),
);

export const isInherited = (longhand: string): boolean =>
  INHERITED.has(longhand) || INHERITED_FAMILIES.test(longhand);

/** Whether the shorthand `all` sets it. */
export const isInAll = (longhand: string): boolean => !/^(?:--|direction$|unicode-bidi$)/.test(longhand);

/** A logical longhand and its physical twin share one value, so they compete in the cascade. */
export function physicalName(longhand: string, { writingMode, direction }: Flow): string {
  if (longhand.startsWith('--')) return longhand;
  const isVertical = !writingMode.startsWith('horizontal');
  const block = isVertical
    ? writingMode.endsWith('rl')
      ? ['right', 'left']
      : ['left', 'right']
    : ['top', 'bottom'];
  const inline = isVertical ? ['top', 'bottom'] : ['left', 'right'];
  if ((direction === 'rtl') !== (writingMode === 'sideways-lr')) inline.reverse();
  const side = (axis: string, edge: string): string =>
    (axis === 'block' ? block : inline)[edge === 'start' ? 0 : 1] ?? '';
  const isAcross = (axis: string): boolean => (axis === 'inline') !== isVertical;
  return longhand
    .replace(/^border-(start|end)-(start|end)-radius$/, (_, blockEdge: string, inlineEdge: string) => {
      const sides = [side('block', blockEdge), side('inline', inlineEdge)];
      return `border-${(isVertical ? sides.reverse() : sides).join('-')}-radius`;
    })
    .replace(/(block|inline)-(start|end)/, (_, axis: string, edge: string) => side(axis, edge))
    .replace(/^inset-/, '')
    .replace(/(block|inline)-size$/, (_, axis: string) => (isAcross(axis) ? 'width' : 'height'))
    .replace(
      /^(overflow|overscroll-behavior)-(block|inline)$/,
      (_, name: string, axis: string) => `${name}-${isAcross(axis) ? 'x' : 'y'}`,
    );
}
