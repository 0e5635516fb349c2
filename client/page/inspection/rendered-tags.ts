import { squash } from '../tree.ts';
import type { RenderedTag } from './types.ts';

/** Describes an element by the document alone. */
export function tagOfElement(element: Element): RenderedTag {
  const twins = [...(element.parentNode?.children ?? [])].filter(
    ({ localName }) => localName === element.localName,
  );
  return {
    names: [element.localName],
    isComponent: false,
    attributes: Object.fromEntries([...element.attributes].map(({ name, value }) => [name, value])),
    text: element.childElementCount === 0 ? squash(element.textContent) : undefined,
    twins: { index: twins.indexOf(element), count: twins.length },
  };
}
