import { setTimeout as sleep } from 'node:timers/promises';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { ParamsOf } from '../../../apps/bridge/peer.ts';
import { WorkerCalls } from '../../../base/async/worker-calls.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { NeuralLinkDependencies } from '../dependencies.ts';
import type { AppCall, AppTool, AppTools, Driver } from '../driver.ts';
import { NeoApp, until } from './app.ts';
import { codeTools } from './code.ts';
import { dataTools } from './data.ts';
import { eventTools } from './events.ts';
import type { FreeNamesApi } from './free-names.worker.ts';
import { highlight } from './highlight.ts';
import { measuringTools } from './measuring.ts';
import type { NeoMethods, NeoTool } from './methods.ts';
import { Passwords } from './passwords.ts';
import { queryTools } from './queries.ts';
import { runtimeTools } from './runtime.ts';
import { destroyRemoved, structureTools } from './structure.ts';
import { componentTree } from './tree.ts';
import { forgetClosedWindows, refreshWindows, windowTools } from './windows.ts';
import { writeTools } from './writes.ts';

const START_WAIT_MS = 60_000;
const WINDOW_WATCH_MS = 3000;

const asIs =
  <Tool extends NeoTool>(tool: Tool) =>
  (args: ParamsOf<NeoMethods[Tool]>, call: AppCall) =>
    new NeoApp(call).send(tool, args);

const notOnNeo = (tool: AppTool, hint: string) => (): never => {
  throw new ToolError(
    'UNSUPPORTED',
    `${tool} needs Sightline's own client, and this app runs Neo.mjs's.`,
    hint,
  );
};

/** Drives the client that ships in Neo.mjs, from 11.19 on, and mends what it gets wrong. */
export function createNeoDriver({
  bridge: { sessions },
  approvals,
  secrets,
  log,
}: NeuralLinkDependencies): Driver {
  const parser = new WorkerCalls<FreeNamesApi>('free-names.worker.js');
  const passwords = new Passwords(secrets);
  const tools: AppTools = {
    ...queryTools,
    ...dataTools,
    ...writeTools,
    ...structureTools,
    ...codeTools(parser),
    ...measuringTools,
    ...eventTools,
    ...windowTools,
    ...runtimeTools(sessions),
    get_component_tree: componentTree,
    highlight_component: (args, { session }) => highlight(session, args),
    get_drag_trace: asIs('get_drag_trace'),
    get_dom_event_summary: asIs('get_dom_event_summary'),
    observe_motion: asIs('observe_motion'),
    verify_component_consistency: asIs('verify_component_consistency'),
    get_drag_state: asIs('get_drag_state'),
    async get_dom_event_listeners(args, call) {
      await new NeoApp(call).windowOf(args.componentId);
      return asIs('get_dom_event_listeners')(args, call);
    },
    explain_renders: notOnNeo(
      'explain_renders',
      'inspect_component_render_tree shows what a component renders.',
    ),
    save_patch: notOnNeo('save_patch', 'Make the change in the file, and call reload_page.'),
    check_app: notOnNeo('check_app', 'Call reload_page, and then get_console_logs.'),
    get_selection: notOnNeo(
      'get_selection',
      'Ask the person what it says, and find it with query_component.',
    ),
  };

  /** The client connects before the app has a view. Its windows are then followed while a person attends. */
  async function watch(session: AppSession): Promise<void> {
    const app = new NeoApp({ session });
    session.on('registered', () => void forgetClosedWindows(app).catch(() => undefined));
    await destroyRemoved(app);
    await until(() => refreshWindows(app).then(() => session.windows.size > 0), START_WAIT_MS, 100);
    for (;;) {
      await sleep(WINDOW_WATCH_MS, undefined, { signal: session.gone, ref: false });
      if (approvals.attended) await refreshWindows(app).catch(() => undefined);
    }
  }
  sessions.on('connected', (session) =>
    session.once('registered', () => {
      if (session.framework !== 'neo') return;
      watch(session).catch((error: unknown) =>
        log.debug({ err: error }, 'Stopped following the windows of an app'),
      );
    }),
  );

  return {
    handlerOf: (tool) => tools[tool],
    async ancestorsOf(id, session) {
      const app = new NeoApp({ session });
      const ancestors: string[] = [];
      for (;;) {
        const [child] = await app.query<{ parentId?: string }>({ id: ancestors.at(-1) ?? id }, ['parentId']);
        const parentId = child?.properties.parentId;
        if (!parentId || parentId === 'document.body' || ancestors.includes(parentId)) return ancestors;
        ancestors.push(parentId);
      }
    },
    highlight,
    learnSecrets: (session) => passwords.learn(session),
    close: () => parser.close(),
    refreshWindows: (session) => refreshWindows(new NeoApp({ session })),
  };
}
