import pTimeout from 'p-timeout';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { refuseScript } from '../../../core/policy/markup.ts';
import type { AppArgs } from '../driver.ts';
import { NeoApp, type Values } from './app.ts';
import { notRendered } from './errors.ts';

/** The timers that will remove each session's highlights. */
const highlights = new WeakMap<AppSession, Map<string, NodeJS.Timeout>>();

/** Styles the element and not the component, so that no write, preview or undo sees a highlight. */
async function paint(app: NeoApp, id: string, style: Values): Promise<void> {
  const own = (await app.read(id, ['windowId', 'style'])) as { windowId: string; style: Values };
  if (await app.canCall()) {
    const painted = Object.fromEntries(
      Object.entries(style).map(([key, value]) => [key, value ?? own.style[key] ?? null]),
    );
    // Neo.mjs answers applyDeltas after the next animation frame, which a hidden tab never draws.
    const applied = app.callWorker('applyDeltas', own.windowId, { id, style: painted });
    await pTimeout(applied, { milliseconds: 500, message: false });
    return;
  }
  await app.send('set_instance_properties', { id, properties: { style: { ...own.style, ...style } } });
  await app.send('set_instance_properties', { id, properties: { style: own.style } });
}

export async function highlight(
  session: AppSession,
  { componentId, options = {} }: AppArgs<'highlight_component'>,
): Promise<{ success: true }> {
  const app = new NeoApp({ session });
  const { color = 'red', duration = 2000, style = 'outline' } = options;
  refuseScript({ options });
  await app.windowOf(componentId);
  if (!(await app.read(componentId, ['mounted'])).mounted) throw notRendered(componentId);

  const marks =
    style === 'outline'
      ? { outline: `2px solid ${color}`, outlineOffset: '-2px' }
      : { boxShadow: `0 0 10px ${color}, inset 0 0 10px ${color}` };
  const timers = highlights.get(session) ?? new Map<string, NodeJS.Timeout>();
  highlights.set(session, timers);
  const key = `${style} ${componentId}`;
  clearTimeout(timers.get(key));
  await paint(app, componentId, marks);
  const clear = (): void => {
    timers.delete(key);
    // The component or the app may be gone by now, and the mark with it.
    paint(app, componentId, Object.fromEntries(Object.keys(marks).map((name) => [name, null]))).catch(
      () => undefined,
    );
  };
  timers.set(key, setTimeout(clear, duration).unref());
  return { success: true };
}
