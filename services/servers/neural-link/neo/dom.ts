import { setTimeout as sleep } from 'node:timers/promises';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { refuseScript } from '../../../core/policy/markup.ts';
import type { AppArgs, AppTools } from '../driver.ts';
import { eventsPreview } from '../previews.ts';
import { NeoApp, type Values } from './app.ts';
import { chooseWindow, type MainView, mainViews } from './windows.ts';

const DOM_ACCESS = 'Neo.main.DomAccess';
const ALWAYS_THERE = ['window', 'document', 'document.body', 'body'];

type SimulatedEvent = AppArgs<'simulate_event'>['events'][number];

const highlights = new WeakMap<AppSession, Map<string, NodeJS.Timeout>>();

function cssName(name: string): string {
  return name.startsWith('--')
    ? name
    : name.replace(/^webkit(?=[A-Z])|[A-Z]/g, (part) => `-${part.toLowerCase()}`);
}

function notRendered(id: string): ToolError {
  return new ToolError(
    'NOT_FOUND',
    `${id} has no element in the page.`,
    'It may be hidden or not mounted. query_vdom gives DOM ids.',
  );
}

async function hasElement(app: NeoApp, view: MainView, id: string): Promise<boolean> {
  if (ALWAYS_THERE.includes(id)) return true;
  if (await app.canCall()) {
    return (
      'display' in
      (await app.callMain<Values>(view.windowId, DOM_ACCESS, 'getComputedStyle', { id, style: ['display'] }))
    );
  }
  const { rects } = await app.send('get_dom_rect', { componentIds: [view.id, id] });
  return Object.values(rects[1] ?? {}).some(Boolean);
}

/** The client reports success whether or not the target exists. */
async function windowWith(app: NeoApp, { targetId, windowId }: SimulatedEvent): Promise<string> {
  for (const view of windowId === undefined ? await mainViews(app) : [await chooseWindow(app, windowId)]) {
    if (await hasElement(app, view, targetId)) return view.windowId;
  }
  throw notRendered(targetId);
}

/** A synthetic event types nothing, so the text is put into the input first. */
async function typeInto(app: NeoApp, windowId: string, targetId: string, value: unknown): Promise<string> {
  await app.requireCalls('Typing with simulate_event');
  const isField = (await app.query({ id: targetId })).length > 0;
  const id = isField ? await app.call<string>(targetId, 'getInputElId') : targetId;
  await app.callWorker('applyDeltas', windowId, { id, attributes: { value } });
  return id;
}

async function dispatch(app: NeoApp, event: SimulatedEvent): Promise<void> {
  const { type, options: { value, ...options } = {} } = event;
  const windowId = await windowWith(app, event);
  const types = value !== undefined && (type === 'input' || type === 'change');
  const targetId = types ? await typeInto(app, windowId, event.targetId, value) : event.targetId;
  const events = new Set(types ? ['input', type] : [type]);
  await app.send('simulate_event', {
    events: [...events].map((one) => ({ targetId, type: one, windowId, options })),
  });
}

/** Styles the element and not the component, so that no write, preview or undo sees a highlight. */
async function paint(app: NeoApp, id: string, style: Values): Promise<void> {
  const own = (await app.read(id, ['windowId', 'style'])) as { windowId: string; style: Values };
  if (await app.canCall()) {
    const painted = Object.fromEntries(
      Object.entries(style).map(([key, value]) => [key, value ?? own.style[key] ?? null]),
    );
    // The reply comes with the next frame, which a hidden tab never draws.
    await Promise.race([app.callWorker('applyDeltas', own.windowId, { id, style: painted }), sleep(500)]);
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

export const domTools = {
  async get_computed_styles({ componentId, variables }, call) {
    const app = new NeoApp(call);
    const names = [...variables.map(cssName), 'display'];
    const windowId = await app.windowOf(componentId);
    const styles = (await app.canCall())
      ? await app.callMain<Values>(windowId, DOM_ACCESS, 'getComputedStyle', {
          id: componentId,
          style: names,
        })
      : (await app.send('get_computed_styles', { componentId, variables: names })).styles;
    if (!('display' in styles)) throw notRendered(componentId);
    return { styles: Object.fromEntries(variables.map((name) => [name, styles[cssName(name)]])) };
  },

  /** The client measures every id in the first one's window, and a missing one as zeros. */
  async get_dom_rect({ componentIds }, call) {
    const app = new NeoApp(call);
    const measure = (id: string) => app.send('get_dom_rect', { componentIds: [id] });
    await Promise.all(componentIds.map((id) => app.windowOf(id)));
    return { rects: (await Promise.all(componentIds.map(measure))).flatMap(({ rects }) => rects) };
  },

  highlight_component: (args, { session }) => highlight(session, args),

  simulate_event: {
    preview: eventsPreview,
    async run({ events }, call) {
      const app = new NeoApp(call);
      for (const [index, event] of events.entries()) {
        if (event.delay) await sleep(event.delay, undefined, call);
        try {
          await dispatch(app, event);
        } catch (error) {
          const { code, message, hint } = ToolError.from(error);
          throw index === 0
            ? error
            : new ToolError(code, `${message} The ${index} before it were dispatched.`, hint);
        }
        await app.rendered();
      }
      return true;
    },
  },
} satisfies Partial<AppTools>;
