import { getServerLogs } from '../apps/server-logs/logs-tool.ts';
import { getActivity } from '../core/journal/activity.ts';
import type { ToolServer } from '../core/pipeline/call.ts';
import { createScriptTools } from '../servers/sandbox/script-tools.ts';
import { exportTest } from '../servers/test-export/export-test.ts';
import type { HostContext } from './context.ts';
import { setProject } from './set-project.ts';

export function createHostTools(context: HostContext): ToolServer<'host'> {
  const { pipeline, journal } = context;
  const scripts = createScriptTools(context);
  return {
    name: 'host',
    tools: {
      wait_for_approval: ({ approvalId }, call) => pipeline.waitForApproval(approvalId, call),
      get_activity: (query, call) => getActivity(journal, query, call),
      get_server_logs: (query, call) => getServerLogs(context, query, call),
      export_test: (span, call) => exportTest(context, span, call),
      set_project: setProject,
      ...scripts.tools,
    },
    close: scripts.close,
  };
}
