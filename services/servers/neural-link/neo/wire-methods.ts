import type { Values } from './app.ts';

/** The wire methods of Neo.mjs's servers that are not named after their tool. */
const RENAMED = new Map<string, [tool: string, fixed: Values]>([
  ['get_vdom_tree', ['inspect_component_render_tree', { type: 'vdom' }]],
  ['get_vnode_tree', ['inspect_component_render_tree', { type: 'vnode' }]],
  ['get_vdom_vnode', ['inspect_component_render_tree', { type: 'both' }]],
  ['get_vdom_and_vnode', ['inspect_component_render_tree', { type: 'both' }]],
  ['get_neo_config', ['manage_neo_config', { action: 'get' }]],
  ['set_neo_config', ['manage_neo_config', { action: 'set' }]],
]);

/** The tool call that a request to an app stands for. */
export function toToolCall(method: string, params: Values): [tool: string, args: Values] {
  const { undoKind, ...args } = Object.fromEntries(
    Object.entries(params).filter(([, value]) => value !== null),
  );
  if (method === 'call_method' && undoKind === 'create_component' && Array.isArray(args.args)) {
    return [undoKind, { parentId: args.id, config: args.args[0] as unknown }];
  }
  if (method === 'call_method' && undoKind === 'remove_component')
    return [undoKind, { componentId: args.id }];
  const [tool, fixed] = RENAMED.get(method) ?? [method, {}];
  return [tool, { ...args, ...fixed }];
}
