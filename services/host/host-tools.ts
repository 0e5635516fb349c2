import { getActivity } from '../journal/activity.ts';
import type { ToolServer } from '../pipeline/call.ts';
import { createScriptTools } from '../sandbox/script-tools.ts';
import type { HostContext } from './context.ts';

export function createHostTools(context: HostContext): ToolServer<'host'> {
  const { pipeline, journal } = context;
  const scripts = createScriptTools(context);
  return {
    name: 'host',
    tools: {
      wait_for_approval: ({ approvalId }, call) => pipeline.waitForApproval(approvalId, call),
      get_activity: (query, { maxTokens }) => getActivity(journal, query, maxTokens),
      ...scripts.tools,
    },
    close: scripts.close,
  };
}
