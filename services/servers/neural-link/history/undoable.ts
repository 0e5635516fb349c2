/** For each tool that changes an app: the argument that names what it writes to, and so locks. */
const TARGET_ARGUMENTS: Record<string, string | undefined> = {
  set_instance_properties: 'id',
  modify_state_provider: 'providerId',
  set_route: undefined,
  patch_code: 'className',
  revert_patch: 'className',
  save_patch: 'file',
  create_instance: 'parentId',
  create_component: 'parentId',
  remove_component: 'componentId',
  call_method: 'id',
};

export function isWrite(tool: string): boolean {
  return Object.hasOwn(TARGET_ARGUMENTS, tool);
}

/** Whether a call of this tool can be taken back. Nobody knows what a method does. */
export function isUndoable(tool: string): boolean {
  return tool === 'manage_storage' || (isWrite(tool) && tool !== 'call_method');
}

export function targetOf(tool: string, args: Record<string, unknown>): string | undefined {
  const argument = TARGET_ARGUMENTS[tool];
  if (argument) return (args[argument] ?? args.file) as string | undefined;
  return tool === 'set_route' ? 'the route' : undefined;
}
