import { type ErrorCode, ToolError } from '../../../base/tool-error.ts';

const NEW_IN_13 = /^(create_instance|observe_motion|verify_component_consistency|get_drag_trace|\w+_window)$/;

const KINDS: [RegExp, ErrorCode, hint: string][] = [
  [/^Multiple records/, 'AMBIGUOUS', 'list_stores gives the store ids.'],
  [
    /^(Store|StateProvider) not found/,
    'NOT_FOUND',
    'list_stores gives the ids of stores and state providers.',
  ],
  [/^Record not found/, 'NOT_FOUND', 'inspect_store shows the records and their keyProperty.'],
  [/^Method .*not found/, 'NOT_FOUND', 'inspect_class lists the methods of a class.'],
  [
    /^(Class|Namespace) .*not found|does not exist/,
    'NOT_FOUND',
    'get_namespace_tree lists the classes that the app has loaded.',
  ],
  [/^Unknown windowId/, 'NOT_FOUND', 'get_window_topology lists the windows.'],
  [
    /not found|^Unknown componentId/i,
    'NOT_FOUND',
    'query_component and find_instances give the current ids.',
  ],
  [
    /^Hot patching is disabled/,
    'UNSUPPORTED',
    'Ask the person to set "enableHotPatching": true in neo-config.json, and reload.',
  ],
  [
    /dashboard/i,
    'UNSUPPORTED',
    'Only an item of a Neo.dashboard.Container with a popupUrl can get its own window.',
  ],
  [
    /^create_instance:|must (be|provide)|is not a container/,
    'INVALID_ARGUMENT',
    'Correct the arguments; get_mcp_tool_handbook describes them.',
  ],
];

/** A Neo.mjs client gives every failure the same code, so its message has to say what kind it is. */
export function explain(message: string): ToolError {
  const [, unknown] = /^Unknown method: (\w+)$/.exec(message) ?? [];
  if (unknown) return needsVersion(unknown, NEW_IN_13.test(unknown) ? '13.1' : '12.1');
  const [, code = 'APP_ERROR', hint = 'get_console_logs may say more.'] =
    KINDS.find(([kind]) => kind.test(message)) ?? [];
  return new ToolError(code, message, hint);
}

export function needsVersion(what: string, version: string): ToolError {
  return new ToolError(
    'UNSUPPORTED',
    `${what} needs Neo.mjs ${version} or later, and this app's is older.`,
    'Upgrade neo.mjs in the app.',
  );
}

/** Leaves out the value: inside a sentence, masking could not tell that it is a secret. */
export function changedSince(what: string): ToolError {
  return new ToolError('CONFLICT', `${what} has changed since.`, 'It was not overwritten.');
}

export function notRendered(id: string): ToolError {
  return new ToolError(
    'NOT_FOUND',
    `${id} has no element in the page.`,
    'It may be hidden or not mounted. query_vdom gives DOM ids.',
  );
}
