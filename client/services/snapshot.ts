import type { Component, Path, Usage } from '../core/adapter.ts';
import { shownAtOrAbove } from '../core/components.ts';
import type { Detail } from '../page/types.ts';
import type { PlaceTag } from '../protocol.ts';
import { locateFunction } from '../sources/locate.ts';
import { projectPath } from '../sources/scripts.ts';
import type { Bag } from '../values/kinds.ts';
import { ABSENT, parsePath, valueAt } from '../values/paths.ts';
import { ownView } from '../values/peek.ts';
import type { Serializer } from '../values/serialize.ts';

/**
 * The limits on a reply, which every method receives. Without `maxTokens`, values are not
 * truncated.
 */
export interface Budget {
  maxTokens?: number;
  /** Replies to a model use `brief`, which shows only the app's own components. */
  detail?: Detail;
}

/**
 * Serializes data that has already been gathered. It may be called repeatedly until the reply fits.
 */
export type Drawing = (serializer: Serializer) => Bag;

const SECTIONS = ['props', 'state', 'computed', 'refs', 'context'] as const;

export function textOf(elements: Element[]): string {
  const parts = elements.map(
    (element) => `${element.shadowRoot ? shadowText(element.shadowRoot) : ''} ${element.textContent}`,
  );
  return parts.join(' ').replace(/\s+/g, ' ').trim();
}

function shadowText(root: ShadowRoot): string {
  return [...root.childNodes]
    .map((node) => (node instanceof HTMLStyleElement || node instanceof Comment ? '' : node.textContent))
    .join('');
}

export async function sourcePlace(component: Component): Promise<PlaceTag | undefined> {
  const { code, file, position = await locateFunction(code, component.name) } = component.definition();
  return position || file ? { $place: { position, file: file && projectPath(file) } } : undefined;
}

export function usagePlace(usage: Usage | undefined): PlaceTag | undefined {
  return (
    usage && { $place: 'url' in usage ? { position: usage } : { ...usage, file: projectPath(usage.file) } }
  );
}

/** Returns the object that a component's property paths are resolved against. */
export function viewOf(component: Component, detail?: Detail): Bag {
  const { name, key, framework } = component;
  return ownView({
    ...component.read(),
    className: name,
    key,
    framework,
    server: component.isOnServer,
    get id() {
      return component.id;
    },
    get parentId() {
      return shownAtOrAbove(component.parent(), detail)?.id;
    },
    get text() {
      return textOf(component.elements());
    },
  });
}

/** A path without a section, such as `count`, means the prop or state of that name. */
export function fullPath(view: Bag, text: string): Path {
  const path = parsePath(text);
  const [first = ''] = path;
  if (first in view) return path;
  const section = SECTIONS.find((name) => valueAt(view, [name, first]) !== ABSENT);
  return section ? [section, ...path] : path;
}

export async function drawProperties(component: Component, paths: string[]): Promise<Drawing> {
  await component.learnNames?.();
  const view = viewOf(component);
  const places: Bag = {
    source: paths.includes('source') ? await sourcePlace(component) : undefined,
    usedAt: usagePlace(component.usage?.()),
  };
  const read = (serializer: Serializer, text: string): unknown =>
    (Object.hasOwn(places, text) ? places[text] : undefined) ?? serializer.at(view, fullPath(view, text));
  return (serializer) => Object.fromEntries(paths.map((text) => [text, read(serializer, text)]));
}

export async function drawSnapshot(component: Component, detail?: Detail): Promise<Drawing> {
  await component.learnNames?.();
  const view = viewOf(component, detail);
  const sections = SECTIONS.filter((name) => Object.keys(view[name] ?? {}).length > 0);
  const { className, id, key, parentId } = view;
  const head = {
    className,
    id,
    key,
    server: component.isOnServer,
    parentId,
    source: await sourcePlace(component),
    usedAt: usagePlace(component.usage?.()),
  };
  return (serializer) => ({
    ...head,
    ...Object.fromEntries(sections.map((name) => [name, serializer.at(view, [name])])),
  });
}
