import type { Sessions } from '../../../apps/bridge/sessions.ts';
import type { Side } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import { methodCallPreview, valuesPreview } from '../previews.ts';
import { NeoApp, until, type Values } from './app.ts';
import { changedSince, explain } from './errors.ts';
import { checkMethodCall } from './guard.ts';
import { chooseWindow } from './windows.ts';

const ROUTE_WAIT_MS = 5000;
const RELOAD_WAIT_MS = 15_000;

/** Clients leave some of this service's methods unrouted, but its instance can be called. */
async function callRuntime<Result>(
  tool: string,
  call: AppCall,
  method: string,
  params: object,
): Promise<Result> {
  const app = new NeoApp(call);
  await app.requireCalls(tool);
  const [runtime] = await app.find({ className: 'Neo.ai.client.RuntimeService' });
  return app.call(runtime?.id ?? 'Neo.ai.client.RuntimeService', method, params);
}

/** Asked without a window before the first route, the client makes up an empty history and keeps to it. */
async function routeOf(app: NeoApp, windowId: string): Promise<string> {
  const { history } = await app.send('get_route_history', {
    windowId,
  });
  return history[0]?.hashString ?? '';
}

async function goTo(app: NeoApp, windowId: string, from: string, hash: string): Promise<string> {
  await app.send('set_route', { hash, windowId });
  let now = from;
  const isThere = new URL(`#${hash}`, 'http://app').hash.slice(1) === from || hash === from;
  if (!isThere && !(await until(async () => (now = await routeOf(app, windowId)) !== from, ROUTE_WAIT_MS))) {
    throw new ToolError(
      'APP_ERROR',
      `The route is still "${from}".`,
      'The app may have refused it. get_console_logs may say more.',
    );
  }
  await app.rendered();
  return now;
}

function configToSet({ config }: AppArgs<'manage_neo_config'>): Values {
  if (!config)
    throw new ToolError(
      'INVALID_ARGUMENT',
      '"config" is missing: expected object.',
      'The action "set" needs it.',
    );
  if (config.enableHotPatching) {
    throw new ToolError(
      'FORBIDDEN',
      'Only the app itself can opt in to hot patching.',
      'Ask the person to set enableHotPatching in neo-config.json.',
    );
  }
  return config;
}

async function readConfig(call: AppCall, windowId?: string): Promise<Values> {
  const own = windowId === undefined ? undefined : (await chooseWindow(new NeoApp(call), windowId)).windowId;
  const read = (params: object) =>
    callRuntime<Values | null>('manage_neo_config', call, 'getNeoConfig', params);
  return (await read({ windowId: own })) ?? (await read({})) ?? {};
}

export const runtimeTools = (sessions: Sessions) =>
  ({
    check_namespace: (args, call) => callRuntime('check_namespace', call, 'checkNamespace', args),

    async get_namespace_tree(args, call) {
      const reply = await callRuntime<Values>('get_namespace_tree', call, 'getNamespaceTree', args);
      if (typeof reply.error === 'string') throw explain(reply.error);
      return reply;
    },

    manage_neo_config: {
      async preview(args, call) {
        if (args.action === 'get') return undefined;
        const now = await readConfig(call);
        return valuesPreview('Neo.config', Object.entries(configToSet(args)), (key) => now[key]);
      },
      run: (args, call) =>
        args.action === 'get'
          ? readConfig(call, args.windowId)
          : callRuntime('manage_neo_config', call, 'setNeoConfig', { config: configToSet(args) }),
    },

    call_method: {
      async preview(args, call) {
        await checkMethodCall(new NeoApp(call), args);
        return methodCallPreview(args);
      },
      async run(args, call) {
        const app = new NeoApp(call);
        await checkMethodCall(app, args);
        return app.send('call_method', args);
      },
    },

    async get_route_history({ windowId }, call) {
      const app = new NeoApp(call);
      return app.send('get_route_history', { windowId: (await chooseWindow(app, windowId)).windowId });
    },

    set_route: {
      async preview({ hash, windowId }, call) {
        const app = new NeoApp(call);
        const now = await routeOf(app, (await chooseWindow(app, windowId)).windowId);
        return valuesPreview('The route', [['route', hash]], () => now);
      },
      async run(args, call) {
        const app = new NeoApp({ session: call.session });
        const { windowId } = await chooseWindow(app, args.windowId);
        const before = await routeOf(app, windowId);
        const sides: Record<Side, string> = {
          before,
          after: await goTo(app, windowId, before, args.hash.replace(/^#/, '')),
        };
        call.record({
          label: `go to ${args.hash}`,
          values: [{ path: 'route', ...sides }],
          spots: [{ owner: `the window ${windowId}`, path: 'route' }],
          async restore(to) {
            const now = await routeOf(app, windowId);
            if (now !== sides[to === 'before' ? 'after' : 'before']) throw changedSince('The route');
            await goTo(app, windowId, now, sides[to]);
          },
        });
        return { status: 'ok', hash: args.hash };
      },
    },

    /** Waits for the app to come back, so that the agent's next call finds it. */
    async reload_page(_, call) {
      const { session, signal } = call;
      const [knownSessions, knownWindows] = [new Set(sessions.list()), new Set(session.windows.keys())];
      // The tab is known only in Sightline's browser, and a SharedWorker serves several.
      const tab = session.registration?.isSharedWorker ? undefined : session.context;
      const successor = () =>
        sessions
          .list()
          .find((other) =>
            other === session
              ? [...other.windows.keys()].some((id) => !knownWindows.has(id)) &&
                other.registration?.isSharedWorker
              : !knownSessions.has(other) &&
                other.appName === session.appName &&
                other.origin === session.origin &&
                (tab === undefined || other.context === tab) &&
                other.windows.size > 0,
          );
      try {
        await new NeoApp(call).send('reload_page', {});
      } catch (error) {
        // The page can be gone before its reply is.
        if (!session.gone.aborted) throw error;
      }
      await until(() => signal.aborted || successor() !== undefined, RELOAD_WAIT_MS, 50);
      const sessionId = successor()?.id;
      return {
        status: 'reloading',
        ...(sessionId ? { sessionId } : { note: 'The app has not connected again yet.' }),
      };
    },
  }) satisfies Partial<AppTools>;
