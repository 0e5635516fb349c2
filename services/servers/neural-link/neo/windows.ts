import { isDeepStrictEqual } from 'node:util';
import type { AppWindow } from '../../../../client/protocol.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppCall, AppTools } from '../driver.ts';
import { NeoApp, until } from './app.ts';
import { explain } from './errors.ts';

type WindowData = Record<`${'inner' | 'outer'}${'Width' | 'Height'}` | 'screenLeft' | 'screenTop', number>;

export interface MainView {
  id: string;
  windowId: string;
  appName: string;
}

/** One for each open window, oldest first. A SharedWorker keeps the views of windows that have closed. */
export async function mainViews(app: NeoApp): Promise<MainView[]> {
  const { registration, windows } = app.session;
  const [apps, roots] = await Promise.all([
    app.find<{ windowId: string; name: string }>({ className: 'Neo.controller.Application' }, [
      'windowId',
      'name',
    ]),
    app.query<{ windowId: string; floating?: boolean; mounted: boolean }>({ parentId: 'document.body' }, [
      'windowId',
      'floating',
      'mounted',
    ]),
  ]);
  const views = await Promise.all(
    apps.map(async ({ id: appId, properties: { windowId, name } }) => {
      const root = roots.find(
        ({ properties }) => properties.windowId === windowId && properties.mounted && !properties.floating,
      );
      const id = root?.id ?? ((await app.read(appId, ['mainView.id']))['mainView.id'] as string | undefined);
      return id ? [{ id, windowId, appName: name }] : [];
    }),
  );
  return views.flat().filter(({ windowId }) => !registration?.isSharedWorker || windows.has(windowId));
}

/** The main view of the named window, or of the first. Neo.mjs never answers for a window that it does not have. */
export async function chooseWindow(app: NeoApp, windowId?: string): Promise<MainView> {
  const view = (await mainViews(app)).find((one) => (windowId ?? one.windowId) === one.windowId);
  if (view) return view;
  if (windowId !== undefined) throw explain(`Unknown windowId '${windowId}'.`);
  throw new ToolError(
    'UNAVAILABLE',
    `${app.session.appName} has no view yet.`,
    'Try again when it has started.',
  );
}

/** A dedicated worker announces no window, and no worker says when one moves. */
export async function refreshWindows(app: NeoApp): Promise<void> {
  const { session } = app;
  const canMeasure = await app.canCall();
  for (const { windowId, appName } of await mainViews(app)) {
    const data = canMeasure
      ? await app.callMain<WindowData>(windowId, 'Neo.Main', 'getWindowData')
      : undefined;
    const known = session.windows.get(windowId);
    if (!known && session.registration?.isSharedWorker) continue;
    const window = { ...known, windowId, appName, ...(data && geometryOf(data)) };
    if (!isDeepStrictEqual(window, known)) session.setWindow(window);
  }
}

/** On each new socket a SharedWorker announces its open windows, but not those that closed while it connected. */
export async function forgetClosedWindows(app: NeoApp): Promise<void> {
  const { session } = app;
  const known = [...session.windows.keys()];
  if (!session.registration?.isSharedWorker || known.length === 0) return;
  const { windows } = await app.send('get_window_info', {});
  for (const windowId of known) {
    if (!windows.some(({ id }) => id === windowId)) session.removeWindow(windowId);
  }
}

function geometryOf(data: WindowData): Omit<AppWindow, 'windowId'> {
  const { screenLeft: x, screenTop: y, innerWidth, innerHeight, outerWidth, outerHeight } = data;
  const side = Math.max(0, (outerWidth - innerWidth) / 2);
  const top = Math.max(0, outerHeight - innerHeight - side);
  return {
    chrome: { top, right: side, bottom: side, left: side },
    innerRect: { x: x + side, y: y + top, width: innerWidth, height: innerHeight },
    outerRect: { x, y, width: outerWidth, height: outerHeight },
  };
}

/** The client's own window tools look for the window in the worker, where there is none, so they always fail. */
async function callWindow(
  tool: string,
  windowId: string,
  call: AppCall,
  path: string,
  ...params: number[]
): Promise<NeoApp> {
  const app = new NeoApp(call);
  await app.requireCalls(tool);
  await chooseWindow(app, windowId);
  await app.callMain(windowId, 'Neo.Main', 'getByPath', { path, params });
  return app;
}

export const windowTools = {
  async position_window({ windowId, x, y }, call) {
    const app = await callWindow('position_window', windowId, call, 'moveTo', x, y);
    const rect = () => call.session.windows.get(windowId)?.outerRect;
    const start = rect();
    const isThere = async (): Promise<boolean> => {
      await refreshWindows(app);
      return rect()?.x === x && rect()?.y === y;
    };
    // Any other place may be one that a new window only passes, so it counts once the time is up.
    const hasMoved = (await until(isThere, 2000, 50)) || rect()?.x !== start?.x || rect()?.y !== start?.y;
    if (hasMoved) return { success: true, windowId, x: rect()?.x, y: rect()?.y };
    throw new ToolError(
      'UNSUPPORTED',
      `The window ${windowId} did not move.`,
      'A browser moves only popups that the app opened.',
    );
  },

  async focus_window({ windowId }, call) {
    await callWindow('focus_window', windowId, call, 'focus');
    return { success: true, windowId };
  },

  async open_component_window(args, call) {
    return new NeoApp(call).send('open_component_window', args);
  },
} satisfies Partial<AppTools>;
