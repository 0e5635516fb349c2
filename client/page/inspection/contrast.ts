import { isDisabled } from '../aria.ts';
import { lineageOf } from '../tree.ts';
import { causeOn, styleOf } from './causes.ts';
import { blend, type Color, colorOf, contrastOf } from './colors.ts';
import { textHoldersIn } from './text.ts';
import type { Problem } from './types.ts';

const LIGHT_PAGE: Color = { channels: [255, 255, 255], alpha: 1 };
const DARK_PAGE: Color = { channels: [18, 18, 18], alpha: 1 };

/** The text in the element that falls furthest short of WCAG's level AA. */
export function contrastProblems(element: Element): Problem[] {
  const [worst] = textHoldersIn(element)
    .filter((holder) => !isDisabled(holder) && !holder.matches(UNWRITTEN) && holder instanceof HTMLElement)
    .flatMap((holder) => measure(holder) ?? [])
    .filter(({ ratio, needed }) => ratio < needed)
    .sort((first, second) => first.ratio - second.ratio);
  if (!worst) return [];
  const { holder, ratio, needed, backdrop, faded } = worst;
  return [
    [
      `Poor contrast, ${Math.floor(ratio * 100) / 100}:1 where ${needed}:1 is needed: `,
      causeOn(holder, 'color', element),
      ' against ',
      backdrop ? causeOn(backdrop, 'background-color', holder) : "the browser's default background",
      ...(faded ? [', with ', causeOn(faded, 'opacity', element)] : []),
      '.',
    ],
  ];
}

const UNWRITTEN = 'input:is([type=checkbox], [type=radio], [type=range], [type=color], [type=image])';

/** Undefined where the text lies on a picture or a gradient, whose colors are not known. */
function measure(holder: Element) {
  const lineage = lineageOf(holder);
  const { x, y, width, height } = holder.getBoundingClientRect();
  const stack = (holder.getRootNode() as Document | ShadowRoot).elementsFromPoint(
    x + width / 2,
    y + height / 2,
  );
  // Hit testing also finds a sibling that is drawn under the text, but works only in the viewport.
  const under = stack.slice(stack.includes(holder) ? stack.indexOf(holder) : stack.length);
  const hasSibling = under.some((layer) => !lineage.includes(layer));
  const opacityOf = (layer: Element): number =>
    lineageOf(layer).reduce((product, step) => product * Number(styleOf(step, 'opacity')), 1);

  const layers: { layer: Element; color: Color }[] = [];
  for (const layer of hasSibling ? under : lineage) {
    if (styleOf(layer, 'background-image') !== 'none' || layer.matches('img, video, canvas, svg *, iframe'))
      return undefined;
    const { channels, alpha } = colorOf(styleOf(layer, 'background-color'));
    if (alpha > 0) layers.push({ layer, color: { channels, alpha: alpha * opacityOf(layer) } });
    if (layers.at(-1)?.color.alpha === 1) break;
  }
  // An iframe with no background of its own shows that of the page around it.
  if (window !== top && layers.at(-1)?.color.alpha !== 1) return undefined;
  const background = layers.reduceRight((below, { color }) => blend(color, below), pageColor());

  // Opacity fades the text together with the backgrounds of the same element.
  const faded = lineage.findLast((step) => styleOf(step, 'opacity') !== '1');
  const isFaded = ({ layer }: { layer: Element }): boolean => !!faded && lineageOf(layer).includes(faded);
  const outside = layers
    .filter((entry) => !isFaded(entry))
    .reduceRight((below, { color }) => blend(color, below), pageColor());
  const text = blend(colorOf(styleOf(holder, '-webkit-text-fill-color')), background);
  const seen = blend({ ...text, alpha: opacityOf(holder) }, outside);

  const size = parseFloat(styleOf(holder, 'font-size'));
  const isLarge = size >= 24 || (size >= 18.66 && Number(styleOf(holder, 'font-weight')) >= 700);
  return {
    holder,
    ratio: contrastOf(seen, background),
    needed: isLarge ? 3 : 4.5,
    backdrop: layers[0]?.layer,
    faded,
  };
}

function pageColor(): Color {
  const meta = document.querySelector('meta[name=color-scheme]')?.getAttribute('content') ?? '';
  const scheme = styleOf(document.documentElement, 'color-scheme').replace('normal', meta);
  const prefersDark = matchMedia('(prefers-color-scheme: dark)').matches;
  return scheme.includes('dark') && (prefersDark || !scheme.includes('light')) ? DARK_PAGE : LIGHT_PAGE;
}
