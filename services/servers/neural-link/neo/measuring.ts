import type { AppTools } from '../driver.ts';
import { NeoApp, type Values } from './app.ts';
import { notRendered } from './errors.ts';

function cssName(name: string): string {
  return name.startsWith('--')
    ? name
    : name.replace(/^webkit(?=[A-Z])|[A-Z]/g, (part) => `-${part.toLowerCase()}`);
}

/** Reads styles in one window. The result has no `display` if the window has no element with the id. */
export function computedStyles(app: NeoApp, windowId: string, id: string, names: string[]): Promise<Values> {
  return app.callMain(windowId, 'Neo.main.DomAccess', 'getComputedStyle', { id, style: names });
}

export const measuringTools = {
  async get_computed_styles({ componentId, variables }, call) {
    const app = new NeoApp(call);
    const names = [...variables.map(cssName), 'display'];
    const windowId = await app.windowOf(componentId);
    const styles = (await app.canCall())
      ? await computedStyles(app, windowId, componentId, names)
      : (await app.send('get_computed_styles', { componentId, variables: names })).styles;
    if (!('display' in styles)) throw notRendered(componentId);
    return { styles: Object.fromEntries(variables.map((name) => [name, styles[cssName(name)]])) };
  },

  /** Each id gets its own request, because Neo.mjs measures all ids of a request in the first id's window. */
  async get_dom_rect({ componentIds }, call) {
    const app = new NeoApp(call);
    const measure = (id: string) => app.send('get_dom_rect', { componentIds: [id] });
    await Promise.all(componentIds.map((id) => app.windowOf(id)));
    return { rects: (await Promise.all(componentIds.map(measure))).flatMap(({ rects }) => rects) };
  },
} satisfies Partial<AppTools>;
