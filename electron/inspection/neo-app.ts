import type { AppSession } from '../../services/apps/bridge/app-session.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import type { Result, ToolName } from '../../services/core/catalog/operations.ts';
import type { Host } from '../../services/host/host.ts';
import { NeoApp } from '../../services/servers/neural-link/neo/app.ts';
import { slim } from '../../services/servers/neural-link/neo/fitting.ts';
import { highlight } from '../../services/servers/neural-link/neo/highlight.ts';
import { callAsPerson } from '../person.ts';
import type { InspectedApp, TreeNode } from './app.ts';

const MAX_RECORDS = 500;

/** A Neo.mjs app, read through the tools that mend what its client gets wrong. */
export function neoApp(host: Host, session: AppSession): InspectedApp {
  async function read<Tool extends ToolName<'neural-link'>>(tool: Tool, args: object, maxTokens?: number) {
    const reply = await callAsPerson(
      host,
      'neural-link',
      tool,
      { ...args, sessionId: session.id },
      { maxTokens },
    );
    return reply as Result<'neural-link', Tool>;
  }

  return {
    async tree() {
      const { tree, floating } = (await read('get_component_tree', {})) as {
        tree: TreeNode;
        floating?: TreeNode[];
      };
      return floating ? { id: session.id, className: session.appName, items: [tree, ...floating] } : tree;
    },
    async component(id) {
      const [snapshot] = (await read('find_instances', { selector: { id } })).instances;
      if (!snapshot)
        throw new ToolError('NOT_FOUND', `${id} has been destroyed.`, 'Choose another component.');
      const { className, items, ...config } = slim(snapshot);
      return { className: String(className), sections: { config } };
    },
    pathOf: (_, path) => path,
    async stores() {
      const { stores, providers = [] } = (await read('list_stores', {})) as Record<
        string,
        { id: string }[] | undefined
      >;
      return [
        ...providers.map(({ id }) => ({ id, kind: 'state provider', isWritable: true })),
        ...(stores ?? []).map(({ id }) => ({ id, kind: 'store', isWritable: false })),
      ];
    },
    async store(id, kind, maxTokens) {
      if (kind !== 'store') return (await read('inspect_state_provider', { providerId: id })).data;
      const { count, items } = await read('inspect_store', { storeId: id, limit: MAX_RECORDS }, maxTokens);
      return { count, items };
    },
    async componentOf({ domIds }) {
      const app = new NeoApp({ session });
      for (const id of domIds) if ((await app.query({ id })).length > 0) return id;
      return undefined;
    },
    highlight: (componentId, duration) => highlight(session, { componentId, options: { duration } }),
  };
}
