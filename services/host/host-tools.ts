import { getActivity } from '../journal/activity.ts';
import type { ToolServer } from '../pipeline/call.ts';
import type { HostContext } from './context.ts';

export function createHostTools({ pipeline, journal }: HostContext): ToolServer<'host'> {
  return {
    name: 'host',
    tools: {
      wait_for_approval: ({ approvalId }, call) => pipeline.waitForApproval(approvalId, call),
      get_activity: (query, { maxTokens }) => getActivity(journal, query, maxTokens),
    },
  };
}
