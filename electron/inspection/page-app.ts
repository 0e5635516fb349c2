import type { AppSession } from '../../services/apps/bridge/app-session.ts';
import { isRecord } from '../../services/base/json/json.ts';
import type { Host } from '../../services/host/host.ts';
import { resolvePlaces } from '../../services/servers/neural-link/page/places.ts';
import type { InspectedApp } from './app.ts';

/** The deepest tree that a page returns. Without an explicit depth, it would refuse a deeper tree. */
const TREE_DEPTH = 100;
const SEARCHED_LENGTH = 2000;
const SECTIONS = ['props', 'state', 'computed', 'refs', 'context'];

/** An app that runs Sightline's own client. */
export function pageApp({ sources }: Host, session: AppSession): InspectedApp {
  return {
    async tree(isForSearch) {
      const textLength = isForSearch ? SEARCHED_LENGTH : undefined;
      return (await session.request('get_component_tree', { depth: TREE_DEPTH, textLength })).tree;
    },
    async component(id, maxTokens) {
      const params = { id, properties: ['className', 'source', ...SECTIONS], maxTokens };
      const { properties } = await resolvePlaces(
        sources,
        session,
        await session.request('get_instance_properties', params),
      );
      const { className, source, ...sections } = properties;
      const filled = Object.entries(sections).filter(
        (entry): entry is [string, Record<string, unknown>] =>
          isRecord(entry[1]) && Object.keys(entry[1]).length > 0,
      );
      return {
        className: String(className),
        source: typeof source === 'string' ? source : undefined,
        sections: Object.fromEntries(filled),
      };
    },
    pathOf: (section, path) =>
      section === 'props' || section === 'state' ? `${section}.${path}` : undefined,
    async stores() {
      const { stores } = await session.request('list_stores', {});
      return stores.map(({ id, kind }) => ({ id, kind, isWritable: true }));
    },
    store: async (providerId, _, maxTokens) =>
      (await session.request('inspect_state_provider', { providerId, maxTokens })).data,
    componentOf: ({ componentId }) => Promise.resolve(componentId),
    highlight: (componentId, duration) =>
      session.request('highlight_component', { componentId, options: { duration } }),
  };
}
