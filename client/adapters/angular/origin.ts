import type { Clue, Hold, Origin } from '../../page/inspection/types.ts';
import { lineageOf } from '../../page/tree.ts';
import { sourceText } from '../../values/types.ts';
import { classNameOf, CONTEXT_KEY, definitionOf, instanceAt, ng, type TemplateView } from './runtime.ts';

interface Context {
  nodeIndex?: number;
  /** The view that holds the element. Its second slot describes the template. */
  lView?: [unknown, TemplateView];
}

/** A compiled template has one call for each element, and the source map leads from that call to the tag. */
export function angularOrigin(element: Element, hold: Hold): Origin | undefined {
  const api = ng();
  const holder = api && lineageOf(element).find((step) => api.getOwningComponent(step));
  if (!holder) return undefined;
  const owners: Origin['owners'] = [];
  for (let tag: Element | undefined = holder; tag;) {
    const author = api.getOwningComponent(tag);
    if (author) owners.push({ name: classNameOf(author), isAuthor: true, clues: cluesTo(tag, hold) });
    // A component that the router has made is in no template, so the search goes on from the element around it.
    tag = lineageOf(tag)
      .slice(1)
      .find((step) => !author || instanceAt(step) === author);
  }
  return {
    framework: 'angular',
    isAround: holder !== element,
    clues: owners.flatMap(({ clues }) => clues),
    owners,
    handlers: api.getListeners(element).map(({ name, callback }) => {
      const [boundIn] = cluesTo(element, hold, name);
      // The callback is a wrapper of Angular's, whose name would say nothing about the template's expression.
      return { event: name, code: hold(boundIn ? () => undefined : callback), boundIn };
    }),
  };
}

function cluesTo(element: Element, hold: Hold, event?: string): Clue[] {
  const author = ng()?.getOwningComponent(element);
  const { lView, nodeIndex = 0 } = (Reflect.get(element, CONTEXT_KEY) ?? {}) as Context;
  if (!author || !lView) return [];
  const { tView, decls } = definitionOf(author);
  const { template } = lView[1];
  const text = sourceText(template);
  const slot = nodeIndex - (tView.bindingStartIndex - decls);
  const tag = text.search(new RegExp(`\\(${slot}, "${element.localName}"`));
  const offset = event === undefined ? tag : text.indexOf(`("${event}", `, tag);
  return tag === -1 || offset === -1 ? [] : [{ kind: 'compiled', code: hold(template), offset: offset + 1 }];
}
