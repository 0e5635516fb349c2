import type { Component } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { ancestorsOf } from '../core/components.ts';
import { PageError } from '../core/errors.ts';
import { componentWithId } from '../core/ids.ts';
import { realTimeout } from '../core/scheduling.ts';
import { boundsOf, drawMark, type Mark } from '../page/overlay.ts';
import { type Query, queryComponents } from './query.ts';
import { buildTree, PAGE_ID, type TreeOptions } from './tree.ts';

const HIGHLIGHT_MS = 2000;

/** The methods that find components and describe their appearance. */
export function componentMethods(client: Client) {
  const { components } = client;
  const rootFor = (rootId?: string): Component | undefined =>
    rootId === undefined || rootId === PAGE_ID ? undefined : components.get(rootId);

  return {
    get_component_tree({ rootId, ...options }: TreeOptions & { rootId?: string }) {
      const root = rootFor(rootId);
      return buildTree(root ? [] : components.roots(), options, root);
    },

    query_component: (query: Query & { rootId?: string }) =>
      queryComponents(client, query, rootFor(query.rootId)),

    get_ancestors({ id }: { id: string }) {
      const component = componentWithId(id);
      return { ids: component?.isMounted() ? ancestorsOf(component).map((above) => above.id) : [] };
    },

    get_computed_styles({ componentId, variables }: { componentId: string; variables: string[] }) {
      const styles = getComputedStyle(firstElementOf(components.get(componentId)));
      const cssName = (name: string): string =>
        name.startsWith('--') ? name : name.replace(/[A-Z]/g, '-$&').toLowerCase();
      return {
        styles: Object.fromEntries(variables.map((name) => [name, styles.getPropertyValue(cssName(name))])),
      };
    },

    get_dom_rect: ({ componentIds }: { componentIds: string[] }) => ({
      rects: componentIds.map((id) => boundsOf(components.get(id).elements()) ?? null),
    }),

    highlight_component({
      componentId,
      options = {},
    }: {
      componentId: string;
      options?: Mark & { duration?: number };
    }) {
      const component = components.get(componentId);
      if (options.color !== undefined && !CSS.supports('color', options.color)) {
        throw new PageError(
          'INVALID_ARGUMENT',
          `"${options.color}" is not a CSS color.`,
          'Try red or #7c5cff.',
        );
      }
      if (!boundsOf(component.elements())) throw drawsNothing(component);
      firstElementOf(component).scrollIntoView({ block: 'nearest', inline: 'nearest' });
      const remove = drawMark(() => boundsOf(component.elements()), { ...options, label: component.name });
      realTimeout(remove, options.duration ?? HIGHLIGHT_MS);
      return { success: true };
    },
  };
}

export function firstElementOf(component: Component): Element {
  const [element] = component.elements();
  if (!element) throw drawsNothing(component);
  return element;
}

function drawsNothing({ name, id }: Component): PageError {
  return new PageError(
    'NOT_FOUND',
    `${name} (${id}) shows no element now.`,
    'Use a component that is on the screen.',
  );
}
