import { setTimeout as sleep } from 'node:timers/promises';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs, AppTools } from '../driver.ts';
import { eventsPreview } from '../previews.ts';
import { NeoApp } from './app.ts';
import { notRendered } from './errors.ts';
import { computedStyles } from './measuring.ts';
import { chooseWindow, type MainView, mainViews } from './windows.ts';

const ALWAYS_THERE = ['window', 'document', 'document.body', 'body'];

type SimulatedEvent = AppArgs<'simulate_event'>['events'][number];

async function hasElement(app: NeoApp, view: MainView, id: string): Promise<boolean> {
  if (ALWAYS_THERE.includes(id)) return true;
  if (await app.canCall()) return 'display' in (await computedStyles(app, view.windowId, id, ['display']));
  const { rects } = await app.send('get_dom_rect', { componentIds: [view.id, id] });
  return Object.values(rects[1] ?? {}).some(Boolean);
}

/** Finds the window that holds the event's target, since Neo.mjs reports success even for a missing target. */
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

export const eventTools = {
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
