import { noteNotice, noteTools } from '../apps/notes/note-tools.ts';
import { getServerLogs } from '../apps/server-logs/logs-tool.ts';
import { getActivity } from '../core/journal/activity.ts';
import type { ToolServer } from '../core/pipeline/call.ts';
import { createScriptTools } from '../servers/sandbox/script-tools.ts';
import { exportTest } from '../servers/test-export/export-test.ts';
import type { ReplayBrowser } from '../servers/test-export/replay-browser.ts';
import { verifyTest } from '../servers/test-export/verify-test.ts';
import type { HostContext } from './context.ts';
import { setProject } from './set-project.ts';

/** These tell of tabs without naming one, so other agents must not read them in the journal. */
const ABOUT_TABS = ['wait_for_note', 'answer_note', 'verify_test'];

export function createHostTools(context: HostContext, browser: ReplayBrowser): ToolServer<'host'> {
  const { pipeline, journal } = context;
  const scripts = createScriptTools(context);
  pipeline.noticeFor = (agent, set) => noteNotice(context, agent, set);
  return {
    locate: (tool) => ({ tellsOfTabs: ABOUT_TABS.includes(tool) }),
    name: 'host',
    tools: {
      wait_for_approval: ({ approvalId }, call) => pipeline.waitForApproval(approvalId, call),
      get_activity: (query, call) => getActivity(journal, query, call),
      get_server_logs: (query, call) => getServerLogs(context, query, call),
      export_test: (span, call) => exportTest({ ...context, browser }, span, call),
      verify_test: (span, call) => verifyTest({ ...context, browser }, span, call),
      ...noteTools(context),
      set_project: setProject,
      ...scripts.tools,
    },
    close: scripts.close,
  };
}
