// A declaration can win the cascade and still do nothing, because of the element's layout.
import type { ElementStyles } from './element-styles.ts';
import type { StyleSession } from './style-session.ts';

export const CONTEXT_PROPERTIES = ['display', 'position', 'overflow-x'];

const REPLACED = /^(?:img|svg|video|canvas|iframe|input|select|textarea|button|object|embed|audio)\b/;

export async function whyIneffective(
  session: StyleSession,
  name: string,
  { facts }: ElementStyles,
): Promise<string | undefined> {
  const { display = '', position, 'overflow-x': overflow } = facts.computed;
  const [element, parent] = facts.lineage;
  const isOutsideFlex = async (): Promise<boolean> => {
    const around =
      parent && (await session.frame.call('readStyles', parent.ref, [], ['display'])).computed.display;
    return !/flex|grid|contents|box/.test(around ?? '');
  };
  const since = (reason: string): string => `It has no effect, since ${reason}.`;
  if (position === 'static' && /^(?:top|right|bottom|left|inset)/.test(name))
    return since('position is static');
  if (position === 'static' && name === 'z-index' && (await isOutsideFlex()))
    return since('position is static');
  if (
    display === 'inline' &&
    /^(?:(?:m(?:in|ax)-)?(?:width|height)|margin-(?:top|bottom)|transform)$/.test(name)
  )
    return element?.isHtml && !REPLACED.test(element.label) ? since('display is inline') : undefined;
  if (/^(?:flex-(?:direction|wrap|flow)|justify-content|align-items|grid-template-.+)$/.test(name))
    return /flex|grid|box|none/.test(display) ? undefined : since(`display is ${display}`);
  if (
    /^(?:flex(?:-grow|-shrink|-basis)?|order|grid-(?:area|column|row))$/.test(name) &&
    (await isOutsideFlex())
  )
    return since('its parent is no flex or grid container');
  return name === 'text-overflow' && overflow === 'visible' ? since('overflow is visible') : undefined;
}
