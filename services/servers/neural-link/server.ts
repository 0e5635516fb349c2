import type { AppSession } from '../../apps/bridge/app-session.ts';
import { SERVERS } from '../../core/catalog/tool-sets.ts';
import type { Call, Handler, Handlers, Run, ToolServer } from '../../core/pipeline/call.ts';
import type { Pages } from '../browser/pages.ts';
import { chooseSession, locateSession, seesTabs } from './choose-session.ts';
import type { NeuralLinkDependencies } from './dependencies.ts';
import type { AppArgs, AppCall, AppTool, Driver } from './driver.ts';
import { History } from './history/history.ts';
import { historyTools } from './history/tools.ts';
import { isUndoable, isWrite, targetOf } from './history/undoable.ts';
import { hostTools } from './host-tools.ts';
import { createNeoDriver } from './neo/driver.ts';
import { serveNeoAgent } from './neo-agents.ts';
import { createPageDriver } from './page/driver.ts';
import { namingFrames } from './page/frames.ts';
import { toolsWithPlaces } from './page/places.ts';
import { reloadTool } from './page/reload.ts';
import { AppChecker } from './patching/check/app-checker.ts';
import type { PatchingDependencies } from './patching/dependencies.ts';
import { patchTools } from './patching/patch-tools.ts';
import { Patches } from './patching/patches.ts';
import { revertTool } from './patching/revert-tool.ts';
import { saveTool } from './patching/save-tool.ts';
import { sourceTools } from './patching/source-tools.ts';
import { spotlightPendingWrites } from './spotlight.ts';

const TOOLS = SERVERS.find(({ name }) => name === 'neural-link')?.tools ?? [];
const AIMED_AT_AN_APP = new Set(
  TOOLS.flatMap(({ name, input }) => (input.properties?.sessionId ? [name] : [])),
);

export function createNeuralLink(
  context: NeuralLinkDependencies & PatchingDependencies,
  pages: Pages,
): ToolServer<'neural-link'> & { history: History; patches: Patches } {
  const { sessions } = context.bridge;
  const neo = createNeoDriver(context);
  const patches = new Patches(context, pages);
  const checker = new AppChecker(context, patches);
  context.sources.warningFor = (session, call) => checker.warningFor(session, call);
  const page = createPageDriver({
    ...namingFrames(sessions, toolsWithPlaces(context.sources)),
    ...reloadTool(sessions),
    ...sourceTools(context, patches),
    ...patchTools(context, patches),
    ...revertTool(context, patches),
    ...saveTool(patches, checker),
    check_app: ({ files = [] }, call) => checker.check(call, files),
  });
  const driverOf = (session: AppSession): Driver => (session.framework === 'neo' ? neo : page);
  const history = new History(context, driverOf);
  spotlightPendingWrites(context, driverOf);
  pages.on('transferred', ({ ownership }, previous) => {
    for (const session of sessions.list().filter(({ tabs }) => tabs.includes(ownership)))
      history.of(session).lapse(previous, 'the person took its page from you');
  });
  context.bridge.on('agent', (socket, name) => serveNeoAgent(context, socket, name));

  /** Hands a tool to the driver of the app that the call means. */
  function appHandler(tool: AppTool) {
    async function prepare({ sessionId, ...rest }: { sessionId?: string }, call: Call) {
      const session = chooseSession(sessions, sessionId, call);
      await session.registered();
      const handler = driverOf(session).handlerOf(tool, session);
      const appCall: AppCall = { ...call, session, record: cannotRecord };
      const steps = typeof handler === 'function' ? { run: handler, preview: undefined } : handler;
      return { ...steps, args: rest as AppArgs<AppTool>, appCall, session };
    }
    return {
      async preview(input: object, call: Call) {
        const { preview, args, appCall, session } = await prepare(input, call);
        // The person is not asked about a write that would be refused anyway.
        await history.of(session).ledger.locks.claim(call.agent, targetOf(tool, args));
        return preview?.(args, appCall);
      },
      async run(input: object, call: Call) {
        const { run, args, appCall, session } = await prepare(input, call);
        if (!isWrite(tool)) return run(args, appCall);
        const app = history.of(session);
        const write = () =>
          app.write(call, targetOf(tool, args), (record) => {
            // The tab may have been taken while the write waited for its turn or its lock.
            call.signal.throwIfAborted();
            return run(args, { ...appCall, record });
          });
        return isUndoable(tool) ? app.ledger.undoLock.together(write) : write();
      },
    };
  }

  function learningSecrets(handler: Handler<object, unknown>): Handler<object, unknown> {
    const then =
      <Out>(step: Run<object, Out>): Run<object, Out> =>
      async (args, call) => {
        const result = await step(args, call);
        const session = sessions.find(call.place?.sessionId ?? '');
        if (session) await driverOf(session).learnSecrets?.(session);
        return result;
      };
    return typeof handler === 'function'
      ? then(handler)
      : { preview: then(handler.preview), run: then(handler.run) };
  }

  /** The edit that is to be checked may have reloaded the page. The call then goes through the pipeline again. */
  async function checkApp(args: { sessionId?: string }, call: Call): Promise<unknown> {
    const successor = await checker.sessionAfterReload(args.sessionId, call);
    if (successor) return call.invoke('check_app', { ...args, sessionId: successor.id });
    return appHandler('check_app').run(args, call);
  }

  const own = { ...hostTools(context, driverOf), ...historyTools(history, sessions), check_app: checkApp };
  const handlers = TOOLS.map(({ name }) => {
    const handler = name in own ? own[name as keyof typeof own] : appHandler(name as AppTool);
    return [name, learningSecrets(handler as Handler<object, unknown>)];
  });
  return {
    name: 'neural-link',
    history,
    patches,
    async close() {
      await Promise.all([neo.close?.(), patches.close()]);
    },
    locate: (tool, args, caller) =>
      AIMED_AT_AN_APP.has(tool)
        ? locateSession(context.bridge, tool, args, caller)
        : { tellsOfTabs: seesTabs(sessions.visibleTo(caller.agent)) },
    // The Neo.mjs driver's type demands a handler for each tool that the host does not answer.
    tools: Object.fromEntries(handlers) as Handlers<'neural-link'>,
  };
}

function cannotRecord(): never {
  throw new Error('Only the run of a tool that is listed in history/undoable.ts may record a change');
}
